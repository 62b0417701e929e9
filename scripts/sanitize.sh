#!/usr/bin/env bash
# scripts/sanitize.sh [--quick]
# Runs the CPU's tests under AddressSanitizer with UndefinedBehaviorSanitizer, and then under ThreadSanitizer.
# The quick set is some random calls and the tests of threads, on one vector target and with no optimisation.
set -euo pipefail

for CAIRN_PRESET in asan tsan; do
    source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
    install_packages libgtest-dev
    if [[ ${1:-} == --quick ]]; then
        build_dir+=-quick
        build_targets=(--target hardening_test)
        build -B "$build_dir" -DCMAKE_CXX_FLAGS_SANITIZED="-g1 -DHWY_COMPILE_ONLY_STATIC"
        [[ $preset == tsan ]] && filter='Threads.SystemsMayShare*:Threads.ALargeIsland*' || filter='RandomCalls.*:*.Colliders*:*.APairRoutine*'
        CAIRN_MONKEY_SEEDS=2-2 "$build_dir/tests/physics/hardening/hardening_test" --gtest_filter="$filter" --gtest_brief=1
    else
        build
        ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure --no-tests=error
    fi
done
