#!/usr/bin/env bash
# Checks deploy/ as far as that goes without a container engine or a cluster.
set -euo pipefail
cd "$(dirname "$0")/.."

npx --yes dockerfile-utils@0.16.3 lint deploy/Dockerfile
PULSIFT_TOKEN=a NATS_TOKEN=b "$(scripts/from-conda.sh docker-compose)/docker-compose" -f deploy/compose.yaml config -q

python=$(scripts/from-conda.sh pip)
[[ -x $python/kubernetes-validate ]] || "$python/pip" install -q kubernetes-validate==1.37.0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$(scripts/from-conda.sh kubernetes-client)/kubectl" kustomize deploy/kubernetes >"$scratch/all.yaml"
"$python/kubernetes-validate" --strict "$scratch/all.yaml"

sed -n '/nats.conf: |/,/^---/{/^    /p}' deploy/kubernetes/nats.yaml >"$scratch/nats.conf"
PATH="$PATH:/usr/sbin" nats-server -t --name nats-0 --config "$scratch/nats.conf"
