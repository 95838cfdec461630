#!/bin/bash
# The ROM that `levelc --init` and `make` give is played to its second level in DeSmuME, and its sky and water move.
# It has what a console's menu looks for, and a level that is damaged shows a message.
. tests/checks/lib/common.sh

PATH=$PATH:/usr/games
need make arm-none-eabi-gcc desmume-cli Xvfb convert
game=$scratch/game pictures=$build/emulator
mkdir -p "$pictures"

quietly "$levelc" --init "$game"
cp tests/checks/starter-game/script.h "$game/src"
sed -i '1i #include "script.h"' "$game/src/bare/platform.c"
quietly make -C "$game" rom LEVELC="'$levelc'"
/usr/bin/python3 -B tests/checks/starter-game/menu.py "$levelc" "$game"
/usr/bin/python3 -B tests/checks/starter-game/play.py "$game" "$pictures"
