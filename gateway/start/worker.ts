import { loadProgram } from "./load-program.ts";

export default (await loadProgram().loadWorker()).default;
