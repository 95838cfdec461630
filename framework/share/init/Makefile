# `make` converts every map and builds the game; `make run` plays it.
LEVELC ?= levelc
CFLAGS ?= -std=c99 -O2 -Wall -Wextra

# TrenchBroom's compile profiles leave their exports as NAME-build.map.
MAPS := $(filter-out %-build.map,$(wildcard maps/*.map))
LEVELS := $(MAPS:maps/%.map=build/%.lun)

.PHONY: all run clean
all: $(LEVELS) build/game

run: all
	build/game build/cellar.lun

clean:
	rm -rf build

# One run writes the level and its tables. The .d file lists all that it read: map, profile, FGD and textures.
build/%.lun build/%.h: maps/%.map | build
	$(LEVELC) $< -o build/$*.lun -o build/$*.h --depfile build/$*.d

build/game: src/game.c src/lun.h build/cellar.h
	$(CC) $(CFLAGS) -Ibuild $< -o $@

build:
	mkdir -p $@

-include $(LEVELS:.lun=.d)
