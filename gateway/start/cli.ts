#!/usr/bin/env node
import { loadProgram } from "./load-program.ts";

await (await loadProgram().loadCommand()).main();
