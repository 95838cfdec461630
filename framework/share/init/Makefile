# `make` converts every map, and builds the DS game and a text program for the PC; `make run` plays the latter.
LEVELC ?= levelc
CFLAGS ?= -std=c99 -O2 -Wall -Wextra
DS_TITLE ?= MY GAME
DS_TOOLS ?= arm-none-eabi-
DS_CFLAGS ?= -std=c99 -O2 -Wall -Wextra

# TrenchBroom's compile profiles leave their exports as NAME-build.map.
MAPS := $(filter-out %-build.map,$(wildcard maps/*.map))
NAMES := $(MAPS:maps/%.map=%)
LEVELS := $(NAMES:%=build/%.lun)
DS_LEVELS := $(NAMES:%=build/%.lunx)
DS_SOURCES := $(filter-out src/game.c,$(wildcard src/*.c)) src/lunx/boot.s src/lunx/cartridge.S

.PHONY: all rom run clean
all: $(LEVELS) build/game rom

ifeq ($(shell command -v $(DS_TOOLS)gcc),)
rom:
	@echo "build/game.nds was not made: install $(DS_TOOLS)gcc (Debian and Ubuntu: apt install gcc-arm-none-eabi)."
	@echo "One level can be played without it: $(LEVELC) maps/yard.map -o yard.nds"
else
rom: build/game.nds
endif

run: all
	build/game build/cellar.lun

clean:
	rm -rf build

# One run writes the level and its tables. The .d file lists all that it read: map, profile, FGD and textures.
build/%.lun build/%.h: maps/%.map | build
	$(LEVELC) $< -o build/$*.lun -o build/$*.h --depfile build/$*.d

build/%.lunx: maps/%.map | build
	$(LEVELC) $< -o $@ --depfile $@.d

build/game: src/game.c src/lun.h build/cellar.h
	$(CC) $(CFLAGS) -Ibuild $< -o $@

build/game.nds: $(DS_SOURCES) $(wildcard src/*.h src/lunx/*) $(DS_LEVELS)
	$(DS_TOOLS)gcc -mcpu=arm946e-s -marm -mfloat-abi=soft -ffreestanding -nostdlib $(DS_CFLAGS) -Isrc/lunx \
	    -DTITLE='"$(DS_TITLE)"' -DLEVELS='$(NAMES)' -T src/lunx/cartridge.ld $(DS_SOURCES) -lgcc -o build/game.elf
	$(DS_TOOLS)objcopy -O binary build/game.elf $@

build:
	mkdir -p $@

-include $(LEVELS:.lun=.d) $(DS_LEVELS:=.d)
