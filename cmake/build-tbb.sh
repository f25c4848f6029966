#!/bin/sh
# Usage: [TBB_SOURCE=FOLDER] build-tbb.sh PREFIX [CMAKE_OPTION...]
#
# Builds oneTBB where its makers publish no package. Homebrew's copy would tie a wheel to the build machine's
# version of macOS; this one follows MACOSX_DEPLOYMENT_TARGET.
set -eu
prefix=$1
shift
source=${TBB_SOURCE:-$(mktemp -d)}
[ -n "${TBB_SOURCE:-}" ] || git clone --quiet --depth 1 --branch v2022.2.0 https://github.com/uxlfoundation/oneTBB "$source"
cmake -S "$source" -B "$source/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF \
    -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON "$@"
cmake --build "$source/build" --parallel 4 --target install
cp "$source/LICENSE.txt" "$prefix"
