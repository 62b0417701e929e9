#!/usr/bin/env bash
# headers_test.sh INCLUDE_FOLDER...
# Compiles each public header alone, in a host that has no exceptions, no RTTI and the macros of <windows.h>; and then
# all of them with the host's own glm settings.
source "$(dirname "${BASH_SOURCE[0]}")/workspace.sh"

compile() {
    "${CXX:-c++}" -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -Wall -Wextra -Wconversion -Wshadow -Wpedantic \
        -Werror -Wno-sign-conversion "${includes[@]}" "$@" -x c++ -
}
includes=("${@/#/-I}")
headers=$(for folder; do find "$folder" -name '*.h' -printf '%P\n'; done)

# Microsoft's standard library is written to bear those macros and others are not, so its headers come first.
for header in $headers; do
    { grep -h '^#include <[a-z_]*>' $("${CXX:-c++}" -MM "${includes[@]}" -std=c++20 -x c++ - <<<"#include <$header>" |
        grep -o '[^ ]*/cairn/[^ ]*\.h') || true; } >standard.h
    printf '#include <%s>\n' cmath limits >>standard.h
    compile -include standard.h -include "$here/windows_macros.h" <<<"#include <$header>
static_assert(min(1, 2) + max(1, 2) == 3);" || fail "$header does not compile alone"
done

all=$(printf '#include <%s>\n' $headers)
compile -DGLM_FORCE_{RADIANS,DEPTH_ZERO_TO_ONE,LEFT_HANDED,INTRINSICS,EXPLICIT_CTOR} <<<"$all"
compile -DGLM_FORCE_{XYZW_ONLY,INLINE,PURE} -DGLM_ENABLE_EXPERIMENTAL <<<"$all"
for setting in GLM_FORCE_{SIZE_T_LENGTH,SWIZZLE,QUAT_DATA_WXYZ,DEFAULT_ALIGNED_GENTYPES}; do
    ! compile -D"$setting" -DGLM_FORCE_INTRINSICS <<<"#include <cairn/math.h>" 2>errors || fail "$setting is accepted"
    grep -q "Cairn cannot be used with $setting" errors || fail "$setting has no clear message: $(cat errors)"
done
