#!/usr/bin/env bash
# Runs the manual's examples, and checks that each program in examples/ finds a simulated burst on a server.
set -euo pipefail
cd "$(dirname "$0")/.."

{ /usr/bin/python3 -c "import grpc, numpy, google.protobuf" && command -v curl && command -v openssl; } &>/dev/null ||
  scripts/from-debian.sh python3-grpcio python3-protobuf python3-numpy curl openssl
command -v grpcurl >/dev/null || PATH="$PATH:$(scripts/from-conda.sh grpcurl)"

npx tsx test/docs/run-examples.ts

scratch=$(mktemp -d)
node dist/cli.cjs serve --grpc 127.0.0.1:0 --http 127.0.0.1:0 --threads 1 2>"$scratch/log" &
server=$!
node deploy/local.mjs --store "$scratch/nats" --nats-port 0 --grpc-port 0 --http-port 0 2>"$scratch/streams" &
streams=$!
trap 'kill $server $streams; wait; rm -rf "$scratch"' EXIT

node dist/cli.cjs simulate --out "$scratch" --count 1 --duration-s 10 --pulse 4,200,3,25 --pulsars 0 --rrats 0 --bursts 0 --interferers 0
beam=$(echo "$scratch"/*.singlepulse)
until grep -q '"listening"' "$scratch/log"; do
  kill -0 $server || { cat "$scratch/log"; exit 1; }
  sleep 0.2
done
address() { sed -n "s/.*\"$1\":\"\([^\"]*\)\".*\"listening\".*/\1/p" "$scratch/log"; }

# Runs a command, which must succeed and print something that matches the pattern.
expect() {
  local pattern=$1 output
  shift
  output=$("$@") && grep -Eq "$pattern" <<<"$output" || { echo "FAILED: $*"$'\n'"$output"; exit 1; }
  echo "ok: $*"
}

burst='^(3\.99|4\.00). s  DM (19|20).\.. '
expect "$burst" npx tsx examples/sift.ts "$beam"
expect "$burst" npx tsx examples/sift.ts "$beam" "$(address grpc)"
expect "$burst" /usr/bin/python3 examples/pulsift_client.py "$(address grpc)" "$beam"
expect '"id":"beam7_DM(19|20)[^}]*"accepted":true' examples/curl.sh "$(address http)" "$beam"
expect '"beam7_DM100_S100000"' examples/grpcurl.sh "$(address grpc)"

until grep -q ^Ready "$scratch/streams"; do
  kill -0 $streams || { cat "$scratch/streams"; exit 1; }
  sleep 0.2
done
expect "$burst" npx tsx examples/live.ts "$beam" "$(sed -n 's/^Ready: --nats \([^,]*\),.*/\1/p' "$scratch/streams")"
