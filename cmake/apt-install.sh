#!/bin/sh
# Usage: apt-install.sh PACKAGE...
#
# Installs those of Debian's packages that are missing. Without apt, it leaves them to you.
set -eu
if command -v apt-get >/dev/null && ! dpkg -s "$@" >/dev/null 2>&1; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq --no-install-recommends "$@"
fi
