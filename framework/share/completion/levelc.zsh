#compdef levelc

# The names under one heading of --list-formats, so that plugins' formats are offered too.
_levelc_formats() {
    compadd -- $(levelc --list-formats 2>/dev/null |
        awk -v heading=$argv[-1] '/^[^ ]/ { inside = ($0 ~ heading); next } inside { print $1 }')
}

_arguments -s -S \
    '*'{-o,--output}'[a file, a folder, or - for standard output]:output:_files' \
    '--from[the reader to use]:reader:{_levelc_formats Readers; _files -g "*.lua"}' \
    '--to[the writer to use]:writer:{_levelc_formats Writers; _files -g "*.lua"}' \
    '(-p --profile)'{-p,--profile}'[a built-in profile or a file]:profile:{compadd lunna solid lv220c; _files}' \
    '*--set[override one profile key]:KEY=VALUE: ' \
    '*--textures[a folder of images, or a WAD]:textures:_files' \
    '*--plugin-dir[a folder of plugins]:folder:_files -/' \
    '--report[write counts, timings and diagnostics as JSON]:report:_files' \
    '--depfile[list every file read, for make and ninja]:depfile:_files' \
    '--watch[convert again on every save]' \
    '--strict[treat warnings as failure]' \
    '*--allow[a folder outside the project that the level may read]:folder:_files -/' \
    '--confine[fail on any file from outside the project]' \
    '(-j --jobs)'{-j,--jobs}'[the most threads to use]:threads: ' \
    '(-q --quiet)'{-q,--quiet}'[say less]' \
    '(-v --verbose)'{-v,--verbose}'[say more]' \
    '--init[start a game project]:folder:_files -/' \
    '--new-script[start a writer of your own]:script:_files' \
    '--info[describe the input]' \
    '--list-formats[list readers, writers and passes]' \
    '--print-profile[print the profile in force]' \
    '(- *)--version[print the version]' \
    '(- *)'{-h,--help}'[print a summary of the options]' \
    '*:input:_files'
