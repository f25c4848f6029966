#!/bin/sh
# Usage: build-wheel.sh PYTHON FOLDER
#
# Builds a manylinux wheel for this Python, with a compiler that links against glibc 2.28, and so with no container.
set -eu
python=$1
folder=$2
compiler=$PWD/build/tools/gcc
work=$PWD/build/wheel
sh cmake/conda-install.sh "$compiler" gxx_linux-64=14 sysroot_linux-64=2.28
# Or the wheel would look for libraries in the compiler's folder.
sed -i 's/%{!static:-rpath [^}]*}//' "$compiler"/lib/gcc/*/*/specs

# Old systems lack this compiler's libstdc++. Its libgcc stays shared, since exceptions must pass through TBB.
rm -rf "$work"
CXX=$compiler/bin/x86_64-conda-linux-gnu-g++ LDFLAGS="-static-libstdc++ -Wl,--exclude-libs,ALL" \
    "$python" -m pip wheel --quiet --no-deps -Ccmake.define.ALEATOR_SYSTEM_DEPS=OFF --wheel-dir "$work" .
auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir "$folder" "$work"/*.whl
