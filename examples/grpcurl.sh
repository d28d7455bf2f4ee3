#!/bin/sh
# Looks at a server and sifts a few events over gRPC: grpcurl.sh HOST:PORT
set -e
grpcurl -plaintext "$1" list
grpcurl -plaintext "$1" grpc.health.v1.Health/Check
grpcurl -plaintext -d @ "$1" pulsift.v1.PipelineService/Sift <<'JSON'
{
  "beam": {
    "name": "beam7",
    "centre_mhz": 1400,
    "bandwidth_mhz": 300,
    "events": {
      "dm": { "values": [98, 99, 100, 101, 102] },
      "snr": { "values": [7.1, 9.8, 12.3, 9.6, 7.2] },
      "time_s": { "values": [10.001, 10.0005, 10, 9.9995, 9.999] },
      "sample": { "values": [100010, 100005, 100000, 99995, 99990] },
      "downfact": { "values": [30, 20, 14, 20, 30] }
    }
  }
}
JSON
