#!/bin/bash
# All JavaScript is formatted, passes ESLint, and has sound types.
. tests/checks/lib/common.sh
. tests/checks/lib/node.sh
need git node npm

node_packages script-tools typescript@5.9.3 @types/node@20.19.25 eslint@9.39.1 @eslint/js@9.39.1 prettier@3.6.2 \
    "$playwright" "$puppeteer" "@types/three@$three_version"
git ls-files -z --cached --others --exclude-standard -- '*.js' '*.mjs' '*.cjs' '*.ts' '*/tsconfig.json' |
    xargs -0 cp --parents --target-directory "$scratch"
cd "$scratch"
PATH=$scratch/node_modules/.bin:$PATH

status=0
prettier --check --print-width 120 --tab-width 4 '**/*.{js,mjs,cjs}' || status=1
eslint --config tests/checks/scripts/eslint.config.mjs . || status=1
tsc --project plugins/ds/html/page || status=1
tsc --project tests/checks/scripts || status=1
exit $status
