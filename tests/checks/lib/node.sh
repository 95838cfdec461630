# shellcheck shell=bash disable=SC2154
# For checks that need packages from npm. Source it after common.sh.

# node_packages NAME PACKAGE@VERSION... installs them into the build folder, once, and lets scripts in $scratch find them.
node_packages() {
    local folder=$build/$1
    shift
    if [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]]; then
        quietly npm install --prefix "$folder" --no-audit --no-fund --ignore-scripts "$@"
        echo "$*" >"$folder/installed"
    fi
    ln -s "$folder/node_modules" "$scratch/node_modules"
}

export playwright="playwright-core@1.64.1" puppeteer="puppeteer-core@24.43.1" three_version=0.188.0
