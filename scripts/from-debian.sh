#!/usr/bin/env bash
# Installs Debian packages.
set -euo pipefail
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -q
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy "$@"
