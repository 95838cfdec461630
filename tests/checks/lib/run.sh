#!/bin/bash
# run.sh [NAME...] runs tests/checks/NAME.sh, or all of them, several at once. Exit status 77 means skipped.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."

logs=${LEVELC_BUILD:-build}/checks
names=("$@")
if ((${#names[@]} == 0)); then
    # The long ones first, so that no processor stands idle at the end.
    names=(windows address-sanitizer real-levels thread-sanitizer clone)
    for name in $(basename -s .sh tests/checks/*.sh); do
        [[ " ${names[*]} " == *" $name "* ]] || names+=("$name")
    done
fi
for name in "${names[@]}"; do
    if [[ ! -f tests/checks/$name.sh ]]; then
        echo "there is no check '$name'; each is a script in tests/checks" >&2
        exit 2
    fi
done

run_one() {
    local name=$1 start=$SECONDS status=0 verdict=FAILED reason=
    timeout --foreground 3600 bash "tests/checks/$name.sh" </dev/null >"$logs/$name.log" 2>&1 || status=$?
    if ((status == 0)); then
        verdict=passed
    elif ((status == 77)); then
        reason=$(tail -n 1 "$logs/$name.log")
        [[ ${CI:-} && -d ../shared/levels ]] || verdict=skipped
    fi
    echo "$verdict" >"$logs/$name.verdict"
    printf '%-8s %-20s %4d s  %s\n' "$verdict" "$name" $((SECONDS - start)) "$reason"
}

mkdir -p "$logs"
export logs
export -f run_one
# shellcheck disable=SC2016
printf '%s\n' "${names[@]}" | xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 bash -c 'run_one "$1"' --

passed=0 failed=0 skipped=0
for name in "${names[@]}"; do
    case $(<"$logs/$name.verdict") in
    passed) passed=$((passed + 1)) ;;
    skipped)
        skipped=$((skipped + 1))
        echo "skipped, in whole or in part: $name ($(tail -n 1 "$logs/$name.log"))"
        ;;
    *)
        failed=$((failed + 1))
        printf '\n==== the end of %s ====\n' "$logs/$name.log"
        tail -n 80 "$logs/$name.log"
        ;;
    esac
done
echo "checks: $passed passed, $failed failed, $skipped skipped"
((failed == 0))
