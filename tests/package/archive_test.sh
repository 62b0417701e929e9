#!/usr/bin/env bash
# archive_test.sh BUILD_FOLDER LIBRARY...
# Packs a build with CPack, unpacks it elsewhere, and uses its libraries and programs from there.
source "$(dirname "${BASH_SOURCE[0]}")/workspace.sh"

cpack --config "$1/CPackConfig.cmake" -B packed
shift
mkdir "the prefix"
tar -xf packed/*.tar.gz -C "the prefix" --strip-components 1
prefix="$work/the prefix"
rm -r packed
! grep -rlF "$root" "$prefix/include" "$prefix"/lib*/cmake || fail "those files name the checkout"

play_host all "$(IFS=, && echo "$*")" -DCMAKE_PREFIX_PATH="$prefix"
play_host alone physics -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{Vulkan,glfw3,nlohmann_json}=ON

# Whatever glm settings compile must also agree with the library on how vectors are passed.
with_glm() { CXXFLAGS="${CXXFLAGS:-} ${*/#/-DGLM_FORCE_}" play_host "$1" physics -DCMAKE_PREFIX_PATH="$prefix"; }
with_glm INTRINSICS EXPLICIT_CTOR DEPTH_ZERO_TO_ONE
with_glm SWIZZLE
with_glm XYZW_ONLY INLINE PURE
if cmake -S consumer -B initialising -DLIBRARIES=physics -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_CXX_FLAGS="${CXXFLAGS:-} -DGLM_FORCE_CTOR_INIT" && cmake --build initialising >errors 2>&1; then
    initialising/physics_host
else
    grep -q "Cairn cannot be used with GLM_FORCE_CTOR_INIT" errors || fail "there is no clear message: $(cat errors)"
fi

# Stripped, since debugging information names the checkout. So does an assertion, by its source file.
for program in "$prefix"/bin/*; do
    [[ -e $program ]] || continue
    strip -o stripped "$program"
    ! grep -aoE "$root/[[:print:]]*" stripped | grep -vE '\.(cpp|h|inl)$' || fail "$program names those"
done
if [[ -e $prefix/bin/cairn ]]; then
    "$prefix/bin/cairn" simulate all/host.gltf --seconds 1 --json | grep stone
fi
if [[ -e $prefix/bin/cairn-sandbox ]]; then
    "$prefix/bin/cairn-sandbox" --headless --frames 1 --screenshot first.png
    [[ -s first.png ]] || fail "the sandbox saved no picture"
fi
