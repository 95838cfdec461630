#!/bin/bash
# The tests pass under ASan and UBSan, and each fuzzer survives LEVELC_FUZZ_SECONDS (default 5) from its seeds.
. tests/checks/lib/common.sh
need clang++-22

# One build serves both the tests and the fuzzers.
sanitized=$build/address-sanitizer
flags="-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
flags+=" -D_GLIBCXX_ASSERTIONS '-fsanitize-ignorelist=$root/tests/checks/address-sanitizer/ignored.txt'"
quietly cmake -S . -B "$sanitized" -G Ninja -DCMAKE_BUILD_TYPE=None -DLEVELC_WERROR=ON -DLEVELC_FUZZ=ON \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_FLAGS="$flags" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DLEVELC_PRECOMPILE=ON
quietly cmake --build "$sanitized" --parallel "$jobs" -- -k 0

# A sanitizer's default status, 1, would pass for the refusal that many tests expect.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
ctest --test-dir "$sanitized" --parallel "$jobs" --output-on-failure --no-tests=error

fuzz() {
    local name=$1 folder=$sanitized/fuzz seeds=()
    [[ -s $folder/$name.seeds ]] || fail "the fuzzer $name has no seeds"
    seeds=(-seed_inputs="@$folder/$name.seeds")
    mkdir -p "$folder/$name.corpus"
    quietly "$folder/$name" "$folder/$name.corpus" "${seeds[@]}" -max_total_time="${LEVELC_FUZZ_SECONDS:-5}" \
        -max_len=16384 -timeout=30 -malloc_limit_mb=1024 -artifact_prefix="$folder/$name-"
    echo "fuzzed $name"
}

export sanitized
export -f fuzz fail quietly
# shellcheck disable=SC2016
basename -s .seeds "$sanitized"/fuzz/*.seeds | xargs -P "$jobs" -n 1 bash -c 'fuzz "$1"' --
