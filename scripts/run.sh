#!/usr/bin/env bash
# scripts/run.sh [sandbox arguments]
# Installs what is missing, builds the sandbox and opens it. With no display, the sandbox saves a picture instead.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages
build -DCAIRN_BUILD_TESTS=OFF
exec "$build_dir/samples/cairn-sandbox" "$@"
