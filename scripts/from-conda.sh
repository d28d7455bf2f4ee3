#!/usr/bin/env bash
# Installs a conda-forge package under .cache/, unless it is there, and prints the folder of its programs.
set -euo pipefail
prefix="$(cd "$(dirname "$0")/.." && pwd)/.cache/conda/${1//[^a-z0-9]/-}"
[[ -d $prefix/bin ]] || micromamba create -qy -p "$prefix" -c conda-forge "$1" >&2
echo "$prefix/bin"
