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

# The whole suite under the address and undefined-behaviour sanitizers. Qt and Mesa keep memory until the end, so leaks
# are looked for only where there is no window. Clang builds it, since GCC takes too long to inline Eigen under
# these checks, and without inlining the solvers crawl.
check_sanitizers() {
    local build=$build/sanitizers
    install_packages clang-19 libclang-rt-19-dev
    build suite -DINBETWEEN_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++-19 \
        '-DCMAKE_CXX_FLAGS=-O1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all'
    export LSAN_OPTIONS="suppressions='$root/tests/library_leaks.txt':print_suppressions=0"
    "$build/bin/test_core"
    "$build/bin/test_app"
    ASAN_OPTIONS=detect_leaks=0 "$build/bin/test_ui"
}

# libFuzzer on the project reader, for half an hour or the given number of seconds.
check_fuzz() {
    local build=$build/fuzz
    install_packages clang-19 libclang-rt-19-dev
    build fuzz_project_reader -DINBETWEEN_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++-19 \
        '-DCMAKE_CXX_FLAGS=-O1 -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
    mkdir -p "$build/corpus"
    cp "$root"/tests/fixtures/*.inb "$build/corpus"
    "$build/bin/fuzz_project_reader" "$build/corpus" -max_total_time="${1:-1800}" -max_len=100000 -timeout=60 \
        -entropic_scale_per_exec_time=1 -artifact_prefix="$build/"
}
