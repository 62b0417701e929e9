#!/usr/bin/env bash
# scripts/lint.sh [pattern]
# Builds with warnings as errors, checks the layout of all C++ code, and runs clang-tidy on every source file, or on
# those whose path matches the pattern.
set -euo pipefail
CAIRN_PRESET=strict
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# From version 22, clang-tidy skips system headers, and takes a third of the time. With Bullet installed, its
# benchmark adapter is checked too.
install_packages "${test_packages[@]}" clang-format-19 clang-tidy-22 clang-22 jq libbullet-dev

cd "$root"
git ls-files -z --cached --others --exclude-standard '*.c' '*.cpp' '*.h' '*.inl' |
    xargs -0 clang-format-19 --dry-run --Werror

build # clang-tidy needs the generated headers.

# Clang cannot read GCC's precompiled headers, but looks for its own beside them.
jq -r '.[].command | select(test("-x c\\+\\+-header"))' "$build_dir/compile_commands.json" |
    sed -E 's/^[^ ]+/clang++-22 -Qunused-arguments -w -fpch-instantiate-templates/; s/-include ([^ ]+) -o .*/\1 -o \1.pch/' |
    xargs -d '\n' -P "$jobs" -n 1 sh -c
run-clang-tidy-22 -quiet -j "$jobs" -p "$build_dir" "^(?!.*/build/$preset/).*${1:-}.*(?<=\.cpp)$"
