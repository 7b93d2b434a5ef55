import { setFlagsFromString } from "node:v8";

/** For the command only: these hold for the whole process. */
export function tuneV8(): void {
  // Optimising the grammars' WebAssembly takes seconds, and the process cannot exit until that is done.
  setFlagsFromString("--liftoff-only");
  // With much free memory, V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=70");
}
