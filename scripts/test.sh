#!/usr/bin/env bash
# Sets up a fresh checkout, then lints, type-checks and tests it.
set -euo pipefail
cd "$(dirname "$0")/.."

missing=()
for program in nats-server chromium; do
  PATH="$PATH:/usr/sbin" command -v "$program" >/dev/null || missing+=("$program")
done
((${#missing[@]} == 0)) || scripts/from-debian.sh "${missing[@]}"

npm ci --no-audit --no-fund
npm run lint
npm run typecheck
npm test
