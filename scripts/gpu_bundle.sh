#!/usr/bin/env bash
# scripts/gpu_bundle.sh
# Builds build/cairn-gpu.tar.gz, which runs the GPU's tests and benchmarks on a Linux machine that has
# only a Vulkan driver and loader, and C and C++ libraries no older than this machine's.
set -euo pipefail
CAIRN_PRESET=${CAIRN_PRESET:-benchmarks}
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${test_packages[@]}" binutils
build

bundle=$root/build/cairn-gpu
rm -rf "$bundle"
mkdir -p "$bundle"/{tests,lib}
strip -o "$bundle/gpu-cairn" "$build_dir/benchmarks/gpu-cairn"
while read -r program; do
    tests=$("$program" --gtest_list_tests --gtest_filter='*/Vulkan:*_Vulkan:Vulkan*')
    [[ $tests != *Vulkan* ]] || strip -o "$bundle/tests/${program##*/}" "$program"
done < <(find "$build_dir/tests/physics" -type f -name '*_test')

# The driver needs the machine's own C and C++ libraries.
ldd "$bundle/gpu-cairn" "$bundle"/tests/* | awk '$2 == "=>" && $1 !~ /^lib(c|m|stdc\+\+|gcc_s)\.so/ { print $3 }' |
    sort -u | xargs cp -L -t "$bundle/lib"
cp "$root/scripts/gpu_bundle_run.sh" "$bundle/run.sh"
tar -czf "$bundle.tar.gz" -C "$root/build" cairn-gpu
echo "Copy $bundle.tar.gz to the machine, and there run: tar -xf cairn-gpu.tar.gz && cairn-gpu/run.sh"
