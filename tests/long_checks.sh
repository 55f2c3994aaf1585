# The checks that take too long, or install too much, for a plain `./run test`. `./run test NAME` sources this file and
# calls check_NAME.
# shellcheck shell=bash disable=SC2154

# Kills, random edits, random events and files cut short, at their full counts.
check_soak() {
    build all -DINBETWEEN_TESTS=ON
    for program in test_core test_app test_ui; do
        INBETWEEN_SOAK=1 "$build/bin/$program" '[soak]'
    done
}

# Starts and stops a Slurm cluster of one node.
check_farm() {
    install_packages munge slurmctld slurmd slurm-client
    build all -DINBETWEEN_TESTS=ON
    for program in test_app test_ui; do
        "${as_root[@]}" "$build/bin/$program" '[farm]'
    done
}

# Clang builds it, since GCC takes too long to inline Eigen under these checks, and without inlining the solvers crawl.
build_sanitized() {
    install_packages clang-19 libclang-rt-19-dev
    export LSAN_OPTIONS="suppressions='$root/tests/known_leaks.txt':print_suppressions=0"
    build "$1" -DINBETWEEN_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++-19 \
        '-DCMAKE_CXX_FLAGS=-O1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all'
}

# The whole suite under the address and undefined-behaviour sanitizers. Qt and Mesa keep memory until the end, so leaks
# are looked for only where there is no window.
check_sanitizers() {
    local build=$build/sanitizers
    build_sanitized suite
    "$build/bin/test_core"
    "$build/bin/test_app"
    ASAN_OPTIONS=detect_leaks=0 "$build/bin/test_ui"
}

# libFuzzer on the readers of projects and of FBX, each for half an hour or the given number of seconds. Files that are
# put in build/fuzz/inb or build/fuzz/fbx beforehand are started from too.
check_fuzz() {
    local files=$build/fuzz
    local build=$build/sanitizers
    build_sanitized fuzz_readers
    for format in inb fbx; do
        mkdir -p "$files/$format"
        cp "$root"/tests/fixtures/*."$format" "$files/$format"
        "$build/bin/fuzz_readers" "$files/$format" -max_total_time="${1:-1800}" -max_len=100000 -timeout=60 \
            -entropic_scale_per_exec_time=1 -artifact_prefix="$files/"
    done
}
