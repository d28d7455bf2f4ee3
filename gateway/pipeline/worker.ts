import { createExecutor } from "../../services/runtime/task.ts";
import { TASKS } from "./tasks.ts";

export default createExecutor(TASKS);
