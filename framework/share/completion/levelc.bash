# shellcheck shell=bash
# Bash completion for levelc.

# The names under one heading of --list-formats, so that plugins' formats are offered too.
_levelc_formats() {
    "$1" --list-formats 2>/dev/null | awk -v heading="$2" '/^[^ ]/ { inside = ($0 ~ heading); next } inside { print $1 }'
}

_levelc() {
    local current=$2 previous=$3 choices=
    case $previous in
    --from) choices=$(_levelc_formats "$1" Readers) ;;
    --to) choices=$(_levelc_formats "$1" Writers) ;;
    -p | --profile) choices="lunna solid lv220c" ;;
    *)
        [[ $current == -* ]] && choices="--output --from --to --profile --set --textures --plugin-dir --report --depfile
            --watch --strict --allow --confine --jobs --quiet --verbose --init --new-script --info --list-formats
            --print-profile --version --help"
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _levelc levelc
