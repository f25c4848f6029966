#!/bin/sh
# Usage: conda-install.sh FOLDER [OPTION...] PACKAGE...
#
# Installs conda-forge's packages in a folder of their own, unless they are there already.
set -eu
folder=$1
shift
[ "$(cat "$folder/asked-for" 2>/dev/null)" != "$*" ] || exit 0
command -v micromamba >/dev/null || { echo "This needs micromamba, which installs: $*" >&2; exit 1; }
echo "Installing $*"
rm -rf "$folder"
micromamba create --yes --quiet --no-pyc --override-channels --channel conda-forge --prefix "$folder" "$@"
echo "$*" > "$folder/asked-for"
