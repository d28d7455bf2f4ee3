#!/usr/bin/env bash
# Checks deploy/ as far as that goes without a container engine or a cluster.
set -euo pipefail
cd "$(dirname "$0")/.."

npx --yes dockerfile-utils@0.16.3 lint deploy/Dockerfile
PULSIFT_TOKEN=a NATS_TOKEN=b "$(scripts/from-conda.sh docker-compose)/docker-compose" -f deploy/compose.yaml config -q

for package in etcd kubernetes-server kubernetes-client; do PATH="$(scripts/from-conda.sh $package):$PATH"; done
scratch=$(mktemp -d)
trap 'kill -9 $(jobs -p) 2>/dev/null; wait 2>/dev/null; rm -rf "$scratch"' EXIT

sed -n '/nats.conf: |/,/^---/{/^    /p}' deploy/kubernetes/nats.yaml >"$scratch/nats.conf"
PATH="$PATH:/usr/sbin" nats-server -t --name nats-0 --config "$scratch/nats.conf"

# Kubernetes' own API server, on loopback and with no node, judges the manifests.
free_port() { node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })'; }
store=http://127.0.0.1:$(free_port) peer=http://127.0.0.1:$(free_port) port=$(free_port) token=$(node -p 'crypto.randomUUID()')
echo "$token,checker,1,system:masters" >"$scratch/tokens.csv"
node -p 'require("node:crypto").generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs1", format: "pem" })' >"$scratch/key.pem"
etcd --data-dir "$scratch/etcd" --listen-client-urls "$store" --advertise-client-urls "$store" \
  --listen-peer-urls "$peer" --initial-advertise-peer-urls "$peer" --initial-cluster "default=$peer" &>"$scratch/log" &
kube-apiserver --etcd-servers "$store" --bind-address 127.0.0.1 --secure-port "$port" --cert-dir "$scratch" \
  --advertise-address 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24 \
  --token-auth-file "$scratch/tokens.csv" --service-account-issuer checker \
  --service-account-key-file "$scratch/key.pem" --service-account-signing-key-file "$scratch/key.pem" &>>"$scratch/log" &
ask() {
  KUBECONFIG=/dev/null kubectl --server "https://127.0.0.1:$port" --token "$token" --cache-dir "$scratch/cache" \
    --certificate-authority "$scratch/apiserver.crt" "$@"
}
tries=0
until ask get namespace default &>/dev/null; do
  ((++tries < 120)) || { cat "$scratch/log"; exit 1; }
  sleep 0.5
done
ask apply --dry-run=server --validate=strict --kustomize deploy/kubernetes
