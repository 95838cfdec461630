#!/bin/bash
# The commands in every `sh` block of the README and the manual succeed, and their links lead somewhere.
. tests/checks/lib/common.sh
need groff

install_in_scratch
export HOME=$scratch CMAKE_PREFIX_PATH=$prefix

commands_of() {
    awk '/^```/ { inside = ($0 == "```sh"); next } inside' "$1" | sed -E '/^sudo |--watch/d'
}

# A folder like the repository's root after a build, with the sample level at hand as well.
make_reader_folder() {
    mkdir -p "$1/build"
    cp -r docs docs/examples/cellar.map docs/examples/textures docs/examples/models "$1"
    ln -s "$prefix/bin" "$1/build/bin"
    # Only `run` does anything: the other commands are what is running this check.
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ "$1" = run ] || exit 0\nshift\nexec levelc "$@"\n' >"$1/dev"
    chmod +x "$1/dev"
}

status=0
for page in README.md docs/*.md; do
    folder=$scratch/$(basename "$page" .md)
    make_reader_folder "$folder"
    commands=$(commands_of "$page")
    if ! (cd "$folder" && bash -ex -c "$commands") >"$scratch/output" 2>&1; then
        echo "$page: a command failed"
        tail -n 12 "$scratch/output"
        status=1
    fi
    while read -r link; do
        [[ -e $(dirname "$page")/$link ]] || { echo "$page: $link does not exist" && status=1; }
    done < <(grep -oP '\]\(\K[^)#:]+(?=[)#])' "$page")
done

# The man page and the completions must keep up with the command line.
options_in() { sed 's/\\-/-/g' | grep -oP '(?<![\w-])--[a-z][a-z-]*' | sort -u; }
for file in share/man/man1/levelc.1 share/bash-completion/completions/levelc share/zsh/vendor-completions/_levelc; do
    missing=$(comm -23 <(levelc --help | options_in) <(options_in <"$prefix/$file"))
    [[ -z $missing ]] || { echo "$file lacks: $missing" && status=1; }
done
for page in "$prefix"/share/man/man1/*.1; do
    complaints=$(cd "$prefix/share/man" && groff -man -ww -z "$page" 2>&1)
    [[ -z $complaints ]] || { echo "$complaints" && status=1; }
done
exit $status
