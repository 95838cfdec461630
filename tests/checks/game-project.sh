#!/bin/bash
# `levelc --init` and `make` give a ROM and a program that plays the sample level,
# a change rebuilds only what depends on it, and the samples can be deleted.
. tests/checks/lib/common.sh
need make cc arm-none-eabi-gcc

install_in_scratch
cp tests/checks/game-project/compile.py "$scratch"
cd "$scratch"
quietly isolated levelc --init "my game"
cd "my game"

! grep '"classname".*;' maps/*.map || fail "TrenchBroom would not know these classes"

# A further level, with no doors in it.
sed 's|cellar/door|cellar/wood|' maps/cellar.map >maps/no-door.map
warnings="-std=c99 -O2 -Wall -Wextra -Wpedantic -Werror"
quietly isolated make LEVELC="levelc --strict" CFLAGS="$warnings" DS_CFLAGS="$warnings"
grep -q no-door build/game.nds || fail "the ROM lacks a level"
make --question || fail "make is not done"
for input in src/main.c src/lunx/lunx_walk.h maps/yard.map textures/yard/grass.png; do
    ! make --question --what-if=$input rom || fail "the ROM does not depend on $input"
done

# From the map: the door is a box 96 high, and the clip wall starts at x = 640, half a player beyond 624.
diff - <(build/game build/cellar.lun) <<'END' || fail "the game plays differently"
found the player start at -192 0 24
picked up a coin worth 1
fired the trigger of func_door
moved the door's 12 triangles by 96 units
picked up a coin worth 5
hit the clip wall at 624 0 24
END

touching_rebuilds() {
    local rebuilt
    find . -type f -exec touch --date '2 minutes ago' {} +
    touch --date '1 minute ago' "$1"
    quietly isolated make DS_TOOLS=absent-
    rebuilt=$(find build -newer "$1" \( -name '*.lun' -o -name game \) -printf '%f\n' | sort | xargs)
    [[ $rebuilt == "$2" ]] || fail "touching $1 rebuilt '$rebuilt', not '$2'"
    make --question build/game build/{no-door,yard}.lun || fail "make is not done after touching $1"
}
touching_rebuilds src/main.c ""
touching_rebuilds textures/cellar/door.png "cellar.lun game yard.lun"
touching_rebuilds 'textures/cellar/{bars.png' "cellar.lun game no-door.lun"
touching_rebuilds trenchbroom/game.fgd "cellar.lun game no-door.lun yard.lun"
touching_rebuilds levelc.yaml "cellar.lun game no-door.lun yard.lun"
touching_rebuilds maps/no-door.map no-door.lun
touching_rebuilds src/game.c game

# Without a compiler for the DS, make does the rest, and says what to install.
grep -q gcc-arm-none-eabi <<<"$(make DS_TOOLS=absent-)" || fail "make does not say what the ROM needs"

# A level that is too large for the ROM is named with its size.
touch maps/huge.map
truncate -s 4000000 build/huge.lunx
! said=$(make rom 2>&1) || fail "4 MB fit the ROM"
[[ $said == *"4000000 build/huge.lunx"*"make -C blocksds"* ]] || fail "make does not say what is too large: $said"

# The samples can go, one by one.
rm maps/{huge,cellar}.map
said=$(make -W maps/yard.map run 2>&1) || fail "the project needs the cellar: $said"
[[ $said == *yard.map:*'no "cellar.map"'*missing-map* ]] || fail "the exit to the cellar gave no warning: $said"
rm -r maps/*.map build
quietly make

grep -q 'set BLOCKSDS' <<<"$(make -C blocksds BLOCKSDS=absent 2>&1)" || fail "make does not say that BlocksDS is missing"

echo "# mine" >levelc.yaml
quietly levelc --init .
[[ $(<levelc.yaml) == "# mine" ]] || fail "--init overwrote a file"

cd "$scratch"
quietly levelc --init edited
quietly isolated python3 compile.py edited
ls edited/maps/yard.{lun,glb,html,nds}
