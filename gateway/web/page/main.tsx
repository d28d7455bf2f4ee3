import { render } from "preact";
import { App } from "./app.tsx";
import { review, run } from "./run-data.ts";

document.title = `${run.title} · pulsift ${review ? "review" : "report"}`;
render(<App />, document.getElementById("page")!);
