#!/bin/bash
# fetch-sources.sh FOLDER PACKAGE... unpacks each Debian source package into FOLDER/PACKAGE.
# It asks the repositories that apt already uses, through lists of its own, so it needs no rights and changes nothing.
set -euo pipefail
mkdir -p "$1/apt/lists/partial" "$1/apt/parts"
cd "$1"
shift

missing=()
for package in "$@"; do
    [[ -d $package ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

# In reverse, so that a revision which is in both comes from the main archive, and not from the security one.
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' 'Component: main' |
    LC_ALL=C sort -ur >apt/sources.list
private=(-o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o "Dir::Etc::SourceParts=$PWD/apt/parts"
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
apt-get -qq "${private[@]}" update || true # a repository without sources need not stop the rest

# With Debian's patches, which hold its security fixes: the newest revision of which the mirror has every file.
fetch_patched() {
    local version
    for version in $(apt-cache "${private[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
        rm -rf download && mkdir download
        if (cd download && apt-get -qq "${private[@]}" source --only-source "$1=$version" >/dev/null); then
            echo "$1 $version" >>versions.txt
            mv download/*/ "$1"
            return
        fi
    done
    return 1
}

# fetch_upstream PACKAGE [PATTERN...]
fetch_upstream() {
    local address archive hash
    read -r address archive _ hash < <(apt-get -qq "${private[@]}" source --print-uris "$1" | grep -m 1 '\.orig\.tar\.[a-z0-9]* ')
    rm -rf download && mkdir -p download/files
    /usr/lib/apt/apt-helper -qq "${private[@]}" download-file "${address//\'/}" "$PWD/download/$archive" "$hash"
    tar -xf "download/$archive" -C download/files --strip-components 1 --wildcards "${@:2}"
    echo "$1 from $archive, without Debian's patches" | tee -a versions.txt >&2
    mv download/files "$1"
}

for package in "${missing[@]}"; do
    if [[ $package == boost* ]]; then # all of it would be a gigabyte
        fetch_upstream "$package" '*/libs/program_options/src' '*/LICENSE_1_0.txt'
    else
        fetch_patched "$package" || fetch_upstream "$package"
    fi
done
rm -rf download
