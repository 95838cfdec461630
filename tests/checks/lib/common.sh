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

has_shared() { [[ -d $shared/levels ]]; }

# Call it as late as possible: all before it runs for those who lack the real levels.
need_shared() { has_shared || skip "the real levels in ../shared are absent"; }

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        fail "$*"
    }
}

# Installs the build under $prefix, and puts its commands first on the PATH.
install_in_scratch() {
    prefix="$scratch/installed levelc"
    quietly cmake --install "$build" --prefix "$prefix"
    PATH=$prefix/bin:$PATH
}

# Runs a command with the repository and the build tree out of reach. Where the system allows no private mounts, it
# relies on package.sh, which shows that no installed file names them.
isolated() {
    local private=(unshare --map-root-user --mount)
    if "${private[@]}" mount -t tmpfs none "$build" 2>/dev/null; then
        # shellcheck disable=SC2016
        "${private[@]}" sh -ec 'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; shift 2; exec "$@"' -- \
            "$build" "$root" "$@"
    else
        "$@"
    fi
}

# The given levelc converts the sample as the build's does, and a real level to the outside checker's content.
converts_a_real_level() {
    cp -r "$root/docs/examples" "$scratch/samples"
    quietly "$levelc" "$scratch/samples/cellar.map" -o "$scratch/by-build.lun"
    quietly isolated "$1" "$scratch/samples/cellar.map" -o "$scratch/by-this.lun"
    cmp "$scratch/by-build.lun" "$scratch/by-this.lun"
    rm -r "$scratch/samples"
    has_shared || return 0
    local level=$shared/levels/quake/lqdm11.map
    quietly isolated "$1" "$level" -o "$scratch/real.lun"
    quietly /usr/bin/python3 "$shared/tools/luncheck.py" look --samples 500 "$level" "$scratch/real.lun"
}

# The given levelc starts a project, and makes a ROM and an inspector page of its level, from its own files alone.
makes_a_rom_and_a_page() {
    local project
    project=$(mktemp -d -p "$scratch")
    quietly isolated "$1" --init "$project"
    quietly isolated "$1" --strict "$project/maps/cellar.map" -o "$project/level.nds" -o "$project/level.html"
    grep -q LUNX "$project/level.nds" || fail "the ROM holds no level"
    grep -q '<canvas' "$project/level.html" || fail "the page has no view"
}

# The given levelc makes a ROM of a compiled level, the same as the build's.
makes_a_rom_of_a_bsp() {
    local level compiled=("$scratch/own.bsp")
    cp "$root/tests/data/bsp/half-life.bsp" "$scratch/own.bsp"
    has_shared && compiled+=("$shared/levels/bsp/id1/maps/lqdm2.bsp")
    for level in "${compiled[@]}"; do
        quietly "$levelc" "$level" -o "$scratch/by-build.nds"
        quietly isolated "$1" "$level" -o "$scratch/by-this.nds"
        grep -q LUNX "$scratch/by-this.nds" || fail "the ROM of $level holds no level"
        cmp "$scratch/by-build.nds" "$scratch/by-this.nds"
    done
}

# The given levelc starts a script and runs it, and runs one of the manual's.
writes_by_a_script() {
    local folder
    folder=$(mktemp -d -p "$scratch")
    cp "$root/tests/data/release-1.2/slab.map" "$root/docs/examples/scripts/example.lua" "$folder"
    quietly isolated "$1" --new-script "$folder/mine.lua"
    quietly isolated "$1" "$folder/slab.map" --to "$folder/mine.lua" -o "$folder/slab.mine"
    grep -q '^entity item_coin' "$folder/slab.mine" || fail "the new script's output lacks the coin"
    quietly isolated "$1" "$folder/slab.map" --to "$folder/example.lua" -o "$folder/slab.stl"
    (($(wc -c <"$folder/slab.stl") == 84 + 12 * 50)) || fail "the script's STL does not have the slab's 12 triangles"
}

# All that an installed levelc must do with the repository and the build tree out of reach.
works_on_its_own() {
    converts_a_real_level "$1"
    makes_a_rom_and_a_page "$1"
    makes_a_rom_of_a_bsp "$1"
    writes_by_a_script "$1"
}

# FILE: the step that docs/upgrading.md gives for a game that used placements.
upgrade_to_poses() {
    sed -i -E 's/\blunx_placement\b/lunx_pose/g; s/\blunx_sweep\(/lunx_trace(/g; s/\blunx_draw\((.*),/lunx_render(\1, 0,/' "$1"
}
