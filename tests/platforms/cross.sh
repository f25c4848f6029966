#!/usr/bin/env bash
# Usage: cross.sh arm|windows PYTEST_ARGUMENT...
#
# Builds the package for another platform on Debian, and runs tests with that platform's own Python, under qemu or Wine.
set -euo pipefail
platform=$1
shift
work=$PWD/build/$platform
python_version=3.13
packages=$work/packages

case $platform in
arm)
    sh cmake/apt-install.sh g++-aarch64-linux-gnu qemu-user
    sh cmake/conda-install.sh "$work/python" --platform linux-aarch64 python=$python_version
    compilers=(aarch64-linux-gnu-gcc aarch64-linux-gnu-g++)
    target=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64)
    wheels=(--platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64)
    module=(-o "$packages/aleator/_core.so" -fPIC "-I$work/python/include/python$python_version"
            -ltbb "-Wl,-rpath,$work/tbb/lib")
    # Python takes this script for itself, so that its own children run under qemu too.
    run=("$work/python/bin/emulated")
    printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "%s" "%s" "$@"\n' "${run[0]}" "$work/python/bin/python" > "${run[0]}"
    chmod +x "${run[0]}"
    ;;
windows)
    sh cmake/apt-install.sh g++-mingw-w64-x86-64-posix wine wine64
    sh cmake/conda-install.sh "$work/python" --platform win-64 python=$python_version
    compilers=(x86_64-w64-mingw32-gcc-posix x86_64-w64-mingw32-g++-posix)
    target=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64)
    wheels=(--platform win_amd64 colorama tzdata)  # pip picks dependencies as if for this machine.
    module=(-o "$packages/aleator/_core.pyd" "-I$work/python/include" -ltbb12 "$work/python/python${python_version/./}.dll")
    run=(wine "$work/python/python.exe")
    ;;
esac
target+=(-GNinja "-DCMAKE_C_COMPILER=${compilers[0]}" "-DCMAKE_CXX_COMPILER=${compilers[1]}" --log-level=WARNING)

# Nobody publishes a TBB for these compilers, so it is built from Debian's source.
if [ ! -e "$work/tbb/LICENSE.txt" ]; then
    apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/apt"
         -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache")
    rm -rf "$work/apt"
    mkdir -p "$work"/apt/{lists/partial,cache}
    sed 's/^Types: .*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources > "$work/apt/debian.sources"
    (cd "$work/apt" && "${apt[@]}" update && "${apt[@]}" source --download-only onetbb && tar -xf onetbb_*.orig.tar.*)
    TBB_SOURCE=$(echo "$work"/apt/*/LICENSE.txt | xargs dirname) sh cmake/build-tbb.sh "$work/tbb" "${target[@]}" \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DTBB_ENABLE_IPO=OFF
fi

cmake -B "$work/core" "${target[@]}" "-DCMAKE_PREFIX_PATH=$work/tbb" "-DPython_EXECUTABLE=$(command -v python)"
cmake --build "$work/core"

project() { python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['$1'], sep='$2')"; }
project dependencies '\n' > "$work/requirements.txt"
[ -e "$packages" ] || python -m pip install --quiet --no-compile --only-binary :all: --python-version $python_version \
    --target "$packages" "${wheels[@]}" --requirement "$work/requirements.txt" hypothesis pytest
rm -rf "$packages/aleator"
cp -r bindings/aleator "$packages"
"${compilers[1]}" -std=c++20 -Os -shared -fvisibility=hidden -I. "-I$(python cmake/locate.py pybind11 pybind11/pybind11.h)" \
    "-DALEATOR_VERSION=\"$(project version '')\"" bindings/cpp/*.cpp "$work/core/libaleator.a" "-L$work/tbb/lib" "${module[@]}"

if [ "$platform" = windows ]; then
    for library in libgcc_s_seh-1 libstdc++-6 libwinpthread-1; do
        cp "$("${compilers[1]}" -print-file-name=$library.dll)" "$packages/aleator"
    done
    cp "$work"/tbb/bin/*.dll "$packages/aleator"

    # Wine 8 lacks the rest: WMI, a whole C library, and the source of randomness that pydantic-core asks for.
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n" WINEPATH=$work/python/Library/bin
    WINEDLLOVERRIDES='' wine winecfg -v win10
    rm -f "$work/python/DLLs/_wmi.pyd"
    "${compilers[1]}" -shared tests/platforms/process_prng.cpp -ladvapi32 -o "$work/python/bcryptprimitives.dll"
fi

# Wine gives Python no standard streams unless they are pipes.
: | PYTHONPATH=$packages "${run[@]}" -m pytest -p no:cacheprovider "$@" 2>&1 | cat
