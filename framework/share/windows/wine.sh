# shellcheck shell=bash
# use_wine FOLDER sets Wine up with a prefix of its own there, quietly and without its installers.
use_wine() {
    export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=" LC_ALL=C.UTF-8
    unset DISPLAY
    [[ -f $WINEPREFIX/system.reg ]] || { wineboot --init && wineserver --wait; } >/dev/null 2>&1
}
