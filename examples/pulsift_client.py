"""Calls a pulsift server from Python. Copy this one file; it needs numpy, grpcio and protobuf.

    from pulsift_client import Pulsift

    table = Pulsift("127.0.0.1:50051").sift(dm, snr, time_s, sample, downfact, name="beam7")
    print(table[table["accepted"]][["time_s", "dm", "snr"]])

The table is a NumPy structured array, which pandas.DataFrame() and astropy.table.Table() both take.
As a program: python3 pulsift_client.py HOST:PORT FILE.singlepulse
"""

import os
import sys

import grpc
import numpy as np
from google.protobuf import descriptor_pb2, message_factory, text_format

EVENTS_PER_PART = 40_000
DTYPES = {"Float64Column": "<f8", "Float32Column": "<f4", "Uint32Column": "<u4"}

# As much of gRPC's reflection protocol as it takes to ask the server for its protos.
REFLECTION = """
name: "reflection.proto" syntax: "proto3"
message_type { name: "Ask" field { name: "symbol" number: 4 type: TYPE_STRING label: LABEL_OPTIONAL } }
message_type { name: "Files" field { name: "protos" number: 1 type: TYPE_BYTES label: LABEL_REPEATED } }
message_type {
  name: "Reply" field { name: "files" number: 4 type: TYPE_MESSAGE type_name: ".Files" label: LABEL_OPTIONAL }
}
"""


class Pulsift:
    """A connection to HOST:PORT or tls://HOST:PORT. A call that fails raises grpc.RpcError."""

    def __init__(self, server="127.0.0.1:50051", token=None, ca=None):
        token = token or os.environ.get("PULSIFT_TOKEN")
        self.metadata = [("authorization", f"Bearer {token}")] if token else []
        options = [("grpc.max_receive_message_length", -1)]
        if server.startswith("tls://"):
            self.channel = grpc.secure_channel(server[6:], grpc.ssl_channel_credentials(ca), options)
        else:
            self.channel = grpc.insecure_channel(server, options)
        self.messages = self._fetch_messages()

    def sift(self, dm, snr, time_s, sample, downfact, *, name="beam", settings=None, timeout_s=None, **beam):
        """Returns a row for each candidate of one beam.

        Further keywords are fields of Beam, such as centre_mhz and bandwidth_mhz.
        `settings` is a dict of SiftSettings, such as {"threshold": 0.9, "model": {"name": "ours"}}.
        """
        request = self.messages["pulsift.v1.SiftStreamRequest"]
        response = self.messages["pulsift.v1.SiftStreamResponse"]
        columns = {
            "dm": np.asarray(dm, "<f4"),
            "snr": np.asarray(snr, "<f4"),
            "time_s": np.asarray(time_s, "<f8"),
            "sample": _whole("sample", sample),
            "downfact": _whole("downfact", downfact),
        }
        first = request(part={"beam": {"name": name, **beam}, "settings": settings or {}})

        def parts():
            yield first
            for start in range(0, max(map(len, columns.values())), EVENTS_PER_PART):
                rows = slice(start, start + EVENTS_PER_PART)
                events = {key: {"data": column[rows].tobytes()} for key, column in columns.items()}
                yield request(part={"beam": {"events": events}})

        path = "/pulsift.v1.PipelineService/SiftStream"
        call = self.channel.stream_unary(path, request.SerializeToString, response.FromString)
        return _table(call(parts(), timeout=timeout_s, metadata=self.metadata).result.candidates)

    def _fetch_messages(self):
        types = message_factory.GetMessages([text_format.Parse(REFLECTION, descriptor_pb2.FileDescriptorProto())])
        path = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
        call = self.channel.stream_stream(path, types["Ask"].SerializeToString, types["Reply"].FromString)
        [reply] = call(iter([types["Ask"](symbol="pulsift.v1.PipelineService")]), timeout=30, metadata=self.metadata)
        return message_factory.GetMessages([descriptor_pb2.FileDescriptorProto.FromString(f) for f in reply.files.protos])


def _whole(name, values):
    with np.errstate(invalid="ignore"):
        column = np.asarray(values).astype("<u4")
    if not np.array_equal(column, values):
        raise ValueError(f"{name}: expected whole numbers from 0 to 2^32-1")
    return column


def _table(candidates):
    columns = {"id": np.array(candidates.id, str)}
    for field in candidates.DESCRIPTOR.fields:
        value = getattr(candidates, field.name)
        if field.message_type and field.message_type.name in DTYPES:
            columns[field.name] = np.frombuffer(value.data, DTYPES[field.message_type.name])
        elif hasattr(value, "append"):
            columns[field.name] = np.array(list(value), bool if field.type == field.TYPE_BOOL else str)
    for feature in candidates.features.columns:
        columns.setdefault(feature.name, np.frombuffer(feature.numbers.data, "<f8"))
    # A column that is not known, such as mjd without an epoch, comes empty.
    known = {key: column for key, column in columns.items() if len(column) == len(candidates.id)}
    return np.rec.fromarrays(list(known.values()), names=list(known))


if __name__ == "__main__":
    server, path = sys.argv[1:]
    table = Pulsift(server).sift(*np.loadtxt(path, usecols=range(5), ndmin=2).T)
    for row in table[table["accepted"]]:
        print(f"{row['time_s']:.3f} s  DM {row['dm']:.1f}  S/N {row['snr']:.1f}")
