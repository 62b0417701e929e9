#!/usr/bin/env bash
# run.sh [CASE...]
# In the bundle that scripts/gpu_bundle.sh makes: runs the benchmarks on the best Vulkan device, and then the tests.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")" || exit
export LD_LIBRARY_PATH=$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

status=0
./gpu-cairn "$@" || status=1
for program in tests/*; do
    echo "## $program"
    "$program" --gtest_filter='*/Vulkan:*_Vulkan:Vulkan*' --gtest_brief=1 || status=1
done
exit $status
