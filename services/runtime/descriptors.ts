import { readFileSync } from "node:fs";
import { createFileRegistry, type DescService, type FileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { builtFile } from "../../wasm-core/src/built-file.ts";

let api: FileRegistry | undefined;

/** The protos that the build has compiled into dist/`name`.binpb. */
export function readDescriptors(name: string): FileRegistry {
  const image = readFileSync(builtFile(`${name}.binpb`));
  return createFileRegistry(fromBinary(FileDescriptorSetSchema, image));
}

/** All of pulsift.v1. Hosting, the codec and the library are driven by it, so none has code for any one method. */
export function apiDescriptors(): FileRegistry {
  api ??= readDescriptors("api");
  return api;
}

/** The proto service behind a name: pulsift.v1.FeaturesService for "features". */
export function describeService(name: string): DescService {
  return apiDescriptors().getService(`pulsift.v1.${name[0]!.toUpperCase()}${name.slice(1)}Service`)!;
}

/** The inverse of `describeService`. */
export function serviceName({ name }: DescService): string {
  return name[0]!.toLowerCase() + name.slice(1, -"Service".length);
}
