import { setFlagsFromString } from "node:v8";

/** Optimising the grammars' WebAssembly takes seconds, and the process cannot exit until that is done. */
export function skipWasmOptimisation(): void {
  setFlagsFromString("--liftoff-only");
}
