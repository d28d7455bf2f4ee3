version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: proto/generated
    opt: [target=ts, import_extension=ts]
