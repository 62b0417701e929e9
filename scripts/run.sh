#!/usr/bin/env bash
# scripts/run.sh [sandbox arguments]
# Installs what is missing, builds the sandbox and opens it. With no display it renders a picture instead.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages
build cairn-sandbox

arguments=("$@")
given() { [[ " ${arguments[*]} " =~ \ ($1)[\ =] ]]; }

if [[ -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] && ! given '--headless|--list|--version|--help|-h'; then
    echo "There is no display, so the sandbox runs headless." >&2
    arguments+=(--headless)
    given --screenshot || arguments+=(--screenshot "$root/build/sandbox.png")
fi
exec "$build_dir/samples/cairn-sandbox" "${arguments[@]}"
