# shellcheck shell=bash disable=SC2034
# What every check starts from. Source it from the repository's root.
set -euo pipefail

root=$PWD
build=$(realpath -m "${LEVELC_BUILD:-build}")
levelc=$build/bin/levelc
shared=$(realpath -m ../shared)
jobs=$(getconf _NPROCESSORS_ONLN)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "failed: $*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

need() {
    local tool
    for tool in "$@"; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

need_shared() { [[ -d $shared/levels ]] || skip "the real levels in ../shared are absent"; }

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        fail "$*"
    }
}
