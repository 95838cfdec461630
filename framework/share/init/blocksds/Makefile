# The game of ../src, built with BlocksDS. Its levels are files in the ROM, and only one is in memory at a time.
BLOCKSDS ?= /opt/blocksds/core
LEVELC ?= levelc

NAME := game
GAME_TITLE := My game
GAME_SUBTITLE :=
GAME_AUTHOR := Made with levelc
GAME_ICON := ../icon.png

SOURCES_C := $(filter-out ../src/game.c,$(wildcard ../src/*.c))
INCLUDEDIRS := ../src ../src/lunx
AUDIODIRS := audio
NITROFSDIR := build/levels
LIBS := -lmm9 -lnds9
LIBDIRS := $(BLOCKSDS)/libs/maxmod
# The runtime multiplies in 64 bits, for which Thumb code has no instruction.
CFLAGS += -marm

ifeq ($(wildcard $(BLOCKSDS)/sys),)
$(error There is no BlocksDS in $(BLOCKSDS): install it, or set BLOCKSDS to its folder)
endif
include $(BLOCKSDS)/sys/default_makefiles/rom_arm9/Makefile

# TrenchBroom's compile profiles leave their exports as NAME-build.map.
MAPS := $(filter-out %-build.map,$(wildcard ../maps/*.map))
LEVELS := $(MAPS:../maps/%.map=$(NITROFSDIR)/%.lunx)

# The .d file lists all that a level was made from: map, profile, FGD, textures and models.
$(NITROFSDIR)/%.lunx: ../maps/%.map
	@mkdir -p $(@D)
	$(LEVELC) $< -o $@ --depfile build/$*.lunx.d

# The ROM gets all that is in this folder, so the levels of deleted maps are removed from it.
$(NITROFSDIR): $(LEVELS) $(wildcard ../maps)
	@mkdir -p $@
	@rm -f $(filter-out $(LEVELS),$(wildcard $@/*.lunx))
	@touch $@

$(ROM): $(GAME_ICON) Makefile

-include $(MAPS:../maps/%.map=build/%.lunx.d)
