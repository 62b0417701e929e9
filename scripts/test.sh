#!/usr/bin/env bash
# scripts/test.sh [ctest arguments]
# Installs what is missing, builds everything and runs the tests. `-C Slow` adds the slow Vulkan ones.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${test_packages[@]}"
build

# The tests use lavapipe, so that they behave alike on every machine. Set VK_DRIVER_FILES to test another driver.
if [[ -z ${VK_DRIVER_FILES:-} ]]; then
    VK_DRIVER_FILES=$(compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' | paste -sd :) ||
        fail "lavapipe is not installed; it is one of Mesa's Vulkan drivers"
fi
export VK_DRIVER_FILES VK_ICD_FILENAMES=$VK_DRIVER_FILES # Older loaders know only the second name.

exec ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
