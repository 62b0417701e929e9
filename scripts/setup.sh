# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing and builds the preset named in CAIRN_PRESET.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=${CAIRN_PRESET:-release}
build_dir=$root/build/$preset
build_targets=()
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# Enough to build and run the sandbox. Mesa's drivers include lavapipe, for machines with no GPU.
packages=(
    g++ cmake ninja-build pkg-config
    libglm-dev libhwy-dev libqhull-dev libspdlog-dev
    libvulkan-dev libvulkan-volk-dev glslang-tools mesa-vulkan-drivers
    libglfw3-dev libimgui-dev libstb-dev libcli11-dev
    libtinygltf-dev nlohmann-json3-dev
)
test_packages=(git libgtest-dev vulkan-validationlayers xvfb xdotool)

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Installs whichever are missing of "packages" and those given.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Going on as if these were installed: ${packages[*]} $*" >&2
        return
    fi

    local package missing=()
    for package in "${packages[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *ii* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local as_root=()
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update >&2 || echo "Going on with the package lists that are already here." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" >&2 ||
        fail "could not install ${missing[*]}; Debian 12 and Ubuntu 24.04 are the oldest releases that have them all"
}

# Configures, with any options given, and builds. It leaves standard output to what runs next.
build() {
    cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >&2
    cmake --build "$build_dir" --parallel "$jobs" "${build_targets[@]}" >&2
}
