#!/usr/bin/env bash
# Installs pulsift outside the checkout, from a tarball and from the last commit's git URL, and uses it there:
# the command and the typed library, on Node 20 and on the newest Node of conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
nodes=("$(scripts/from-conda.sh nodejs=20)" "$(scripts/from-conda.sh nodejs)")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

npm pack --silent --pack-destination "$scratch" >/dev/null
tarball=$(echo "$scratch"/pulsift-*.tgz)
needed='^package/(package\.json|README\.md|LICENSE|proto/pulsift/v1/[a-z_]+\.proto|dist/.*)$'
if tar -tzf "$tarball" | grep -Ev "$needed" || tar -tzf "$tarball" | grep -E '\.map$|[^d]\.ts$|/(test|scripts)/'; then
  echo "FAILED: the package holds the files above, which it does not need"
  exit 1
fi

for source in "$tarball" "git+file://$checkout"; do
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{ "type": "module", "private": true }' >package.json
  npm install --silent --no-audit --no-fund "$source"

  cp "$checkout/examples/sift.ts" .
  cat >misuse.ts <<'TS'
import { createClient } from "pulsift";
// @ts-expect-error: were the types lost, this would pass
createClient().sift({ beam: { events: { dm: "text" } } });
TS
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2023 \
    --typeRoots "$checkout/node_modules/@types" --types node sift.ts misuse.ts

  for node in "${nodes[@]}"; do
    (
      PATH="$node:$PWD/node_modules/.bin:$PATH"
      rm -rf beams results
      pulsift simulate --out beams --count 1 --duration-s 10 --pulse 4,200,3,25
      pulsift sift beams --out results
      grep -q ',true,' results/candidates.csv
      test -s results/report.html

      pulsift serve --grpc 127.0.0.1:0 --http off --threads 1 2>log &
      server=$!
      trap 'kill $server; wait $server' EXIT
      until grep -q '"listening"' log; do
        kill -0 $server || { cat log; exit 1; }
        sleep 0.2
      done
      here=$(node sift.js beams/*.singlepulse)
      there=$(node sift.js beams/*.singlepulse "$(sed -n 's/.*"grpc":"\([^"]*\)".*/\1/p' log)")
      [[ $here == *"S/N"* && $here == "$there" ]] || { echo "FAILED: the library found '$here' and '$there'"; exit 1; }
      echo "ok: $source on Node $(node --version)"
    )
  done
done
