// The command and its threads, built into one script. Each module is set up only when it is first imported.
export const loadCommand = () => import("../cli/main.ts");
export const loadWorker = () => import("../pipeline/worker.ts");
