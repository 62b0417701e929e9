#!/usr/bin/env bash
# Commits the sources to a new repository, and has a host fetch them and build them as shared libraries, on what looks
# to CMake like a machine with no Vulkan, window or glTF packages.
source "$(dirname "${BASH_SOURCE[0]}")/workspace.sh"

git init --quiet --initial-branch main origin
git --git-dir origin/.git --work-tree "$root" add --all
git --git-dir origin/.git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --message sources

export CXXFLAGS+=" -DHWY_COMPILE_ONLY_STATIC" # One vector target, which builds sooner.
play_host host physics -DCAIRN_GIT_URL="file://$work/origin" -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_FIND_ROOT_PATH="$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
    -DCMAKE_DISABLE_FIND_PACKAGE_{Vulkan,glfw3,nlohmann_json}=ON

libraries=$(ldd host/physics_host)
[[ $libraries == *libcairn_physics.so* ]] || fail "the library is not shared"
! grep -iE 'vulkan|glfw|X11' <<<"$libraries" || fail "physics alone needs those"
cmake --install host --prefix installed
[[ ! -e installed ]] || fail "Cairn's install rules have reached the host"
