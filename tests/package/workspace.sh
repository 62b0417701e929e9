# shellcheck shell=bash
# Sourced by the package tests: goes to an empty folder outside the checkout, which has a copy of the host project.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$here/consumer" .

fail() {
    echo "$*" >&2
    exit 1
}

# check_host BUILD LIBRARY,... checks that nothing of Cairn's own build has reached the host's: no flag but the language
# level and include folders, and no test.
check_host() {
    local build=$1 libraries=$2 flags
    flags=$(grep '"command".*_host\.cpp"' "$build/compile_commands.json" | tr ' ' '\n' | grep '^-' | sort -u)
    [[ $flags == *-c* ]] || fail "the host's commands were not found"
    # shellcheck disable=SC2086
    ! grep -vE '^-(I.*|isystem|std=.*|o|c)$' <<<"$flags" | grep -vxFf <(printf '%s\n' ${CXXFLAGS:-}) ||
        fail "those flags have reached the host"
    [[ $(ctest --test-dir "$build" -N | grep -c 'Test *#') == $(tr , ' ' <<<"$libraries" | wc -w) ]] ||
        fail "Cairn's tests have reached the host"
}

# play_host BUILD LIBRARY,... [CMake options] builds and runs a program for each library, and then checks the host.
play_host() {
    cmake -S consumer -B "$1" -DLIBRARIES="$2" "${@:3}"
    cmake --build "$1"
    ctest --test-dir "$1" --output-on-failure --no-tests=error
    check_host "$1" "$2"
}
