#!/usr/bin/env bash
# scripts/sanitize.sh [--quick]
# Runs the CPU's tests under AddressSanitizer with UndefinedBehaviorSanitizer, and then under ThreadSanitizer.
# The quick set is the random calls and the tests of threads.
set -euo pipefail

for CAIRN_PRESET in asan tsan; do
    source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
    install_packages libgtest-dev
    if [[ ${1:-} == --quick ]]; then
        build_targets=(--target hardening_test)
        build
        filter='Threads.*'
        [[ $preset == tsan ]] || filter+=':RandomCalls.*:*Throw*'
        "$build_dir/tests/physics/hardening/hardening_test" --gtest_filter="$filter" --gtest_brief=1
    else
        build
        ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure --no-tests=error
    fi
done
