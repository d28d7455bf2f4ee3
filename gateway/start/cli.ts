#!/usr/bin/env node
import { loadProgram } from "./load-program.ts";

void loadProgram()
  .loadCommand()
  .then(({ main }) => main());
