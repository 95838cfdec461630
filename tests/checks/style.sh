#!/bin/bash
# C and C++ are formatted, and the shell, Python, JavaScript and Lua pass their linters.
. tests/checks/lib/common.sh
need git clang-format-22 shellcheck flake8 node luacheck

files() { git ls-files -z --cached --others --exclude-standard -- "$@" ':!tests/data/release-*'; }

status=0
files '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-22 --dry-run --Werror || status=1
files dev .ci/run '*.sh' '*.bash' | xargs -0 shellcheck --external-sources || status=1
files '*.py' | xargs -0 flake8 --max-line-length 120 --extend-ignore E203 || status=1
files '*.js' '*.mjs' '*.cjs' | xargs -0 -r -n 1 node --check || status=1
files '*.lua' | xargs -0 luacheck --quiet || status=1
exit $status
