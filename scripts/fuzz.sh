#!/usr/bin/env bash
# scripts/fuzz.sh [SECONDS [FORMAT...]]
# Fuzzes each reader for so long, 15 minutes by default, under AddressSanitizer and UndefinedBehaviorSanitizer.
# An input that shows a fault is left in build/fuzz/findings; once that is mended, add it to tests/fuzz/inputs.
set -euo pipefail
CAIRN_PRESET=fuzz
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

seconds=${1:-900}
formats=("${@:2}")
((${#formats[@]} > 0)) || formats=(snapshot gltf mesh hull cache)

install_packages clang-22 libclang-rt-22-dev llvm-22
build
cd "$build_dir"
mkdir -p findings "${formats[@]/#/corpus/}"
printf '%s\n' "${formats[@]}" | xargs -P "$jobs" -I FORMAT tests/fuzz/fuzz_FORMAT -max_total_time="$seconds" \
    -timeout=20 -artifact_prefix=findings/FORMAT- -verbosity=0 -print_final_stats=1 \
    corpus/FORMAT "$root/tests/fuzz/inputs/FORMAT"
