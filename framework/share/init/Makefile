# `make` converts every map, and builds the DS game and a text program for the PC; `make run` plays the latter.
# This DS game needs no SDK. `make -C blocksds` builds the same one with sound, touch, and any number of levels.
LEVELC ?= levelc
CFLAGS ?= -std=c99 -O2 -Wall -Wextra
DS_TOOLS ?= arm-none-eabi-
DS_CFLAGS ?= -std=c99 -O2 -Wall -Wextra

# TrenchBroom's compile profiles leave their exports as NAME-build.map.
MAPS := $(filter-out %-build.map,$(wildcard maps/*.map))
NAMES := $(MAPS:maps/%.map=%)
LEVELS := $(NAMES:%=build/%.lun)
DS_LEVELS := $(NAMES:%=build/%.lunx)
DS_SOURCES := $(filter-out src/game.c,$(wildcard src/*.c)) src/bare/platform.c src/bare/boot.s src/bare/levels.S
DS_LARGEST := 3931648
# The text program plays the cellar, and goes with it.
TEXT_GAME := $(if $(filter cellar,$(NAMES)),build/game)

.PHONY: all rom run clean
all: $(LEVELS) $(TEXT_GAME) rom

ifeq ($(shell command -v $(DS_TOOLS)gcc),)
rom:
	@echo "build/game.nds was not made: install $(DS_TOOLS)gcc (Debian and Ubuntu: apt install gcc-arm-none-eabi)."
	@echo "One level can be played without it: $(LEVELC) maps/NAME.map -o NAME.nds"
else
rom: build/game.nds
endif

run: all
	$(if $(TEXT_GAME),build/game build/cellar.lun,@echo "src/game.c plays maps/cellar.map, which is gone.")

clean:
	rm -rf build

# One run writes the level and its tables. The .d file lists all that it read: map, profile, FGD and textures.
build/%.lun build/%.h: maps/%.map | build
	$(LEVELC) $< -o build/$*.lun -o build/$*.h --depfile build/$*.d

build/%.lunx: maps/%.map | build
	$(LEVELC) $< -o $@ --depfile $@.d

build/game: src/game.c src/lun.h build/cellar.h
	$(CC) $(CFLAGS) -Ibuild $< -o $@

# It depends on the folder of maps so that one which is deleted leaves it.
build/game.arm9: $(DS_SOURCES) $(wildcard src/*.h src/bare/* src/lunx/* maps) $(DS_LEVELS) | build
	$(DS_TOOLS)gcc -mcpu=arm946e-s -marm -mfloat-abi=soft -ffreestanding -nostdlib $(DS_CFLAGS) -Isrc -Isrc/lunx \
	    -DLEVELS='$(NAMES)' -T src/bare/program.ld $(DS_SOURCES) -lgcc -o build/game.elf
	$(DS_TOOLS)objcopy -O binary build/game.elf $@

# levelc adds the header, and the title and icon of levelc.yaml.
build/game.nds: build/game.arm9
	@size=$$(wc -c <$<); [ $$size -le $(DS_LARGEST) ] || { \
	    echo "This ROM holds all levels at once: with them it takes $$size bytes, and a DS loads $(DS_LARGEST)."; \
	    wc -c $(DS_LEVELS) </dev/null; \
	    echo "'make -C blocksds' builds the same game with BlocksDS, and loads one level at a time."; \
	    exit 1; } >&2
	$(LEVELC) $< -o $@ --depfile $@.d

build:
	mkdir -p $@

-include $(LEVELS:.lun=.d) $(DS_LEVELS:=.d) build/game.nds.d
