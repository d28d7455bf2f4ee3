#!/usr/bin/env bash
# Sets up a fresh checkout, then lints, type-checks and tests it.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
for program in nats-server chromium; do
  PATH="$PATH:/usr/sbin" command -v "$program" >/dev/null || missing+=("$program")
done
if ((${#missing[@]})); then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy "${missing[@]}"
fi

npm ci --no-audit --no-fund
npm run lint
npm run typecheck
npm test
