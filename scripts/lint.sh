#!/usr/bin/env bash
# scripts/lint.sh [pattern]
# Builds with warnings as errors, checks the layout of all C++ code, and runs clang-tidy on every source file, or on
# those whose path matches the pattern.
set -euo pipefail
CAIRN_PRESET=strict
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# From version 22, clang-tidy skips system headers, and takes a third of the time. With Bullet installed, its
# benchmark adapter is checked too.
install_packages "${test_packages[@]}" clang-format-19 clang-tidy-22 libbullet-dev

cd "$root"
git ls-files -z --cached --others --exclude-standard '*.c' '*.cpp' '*.h' '*.inl' |
    xargs -0 clang-format-19 --dry-run --Werror

build # clang-tidy needs the generated headers.
run-clang-tidy-22 -quiet -j "$jobs" -p "$build_dir" "^(?!.*/build/$preset/).*${1:-}.*(?<=\.cpp)$"
