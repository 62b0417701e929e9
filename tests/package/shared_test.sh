#!/usr/bin/env bash
# shared_test.sh LIBRARY...
# Builds every library as a shared one, and tests the archive of that build.
source "$(dirname "${BASH_SOURCE[0]}")/workspace.sh"

cmake -S "$root" -B shared -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=ON -DCAIRN_BUILD_TESTS=OFF
cmake --build shared
"$here/archive_test.sh" "$work/shared" "$@"
