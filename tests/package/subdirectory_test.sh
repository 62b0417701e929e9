#!/usr/bin/env bash
# subdirectory_test.sh LIBRARY,...
# Generates the build of a host that adds the sources and has a glm of its own. Compiling would only repeat Cairn's build.
source "$(dirname "${BASH_SOURCE[0]}")/workspace.sh"

cmake -S consumer -B host -DCAIRN_SOURCE_DIR="$root" -DLIBRARIES="$1" -DOWN_GLM=ON -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON
check_host host "$1"
