import type { Register } from "./subcommand.js";

export const registerDeps: Register = () => undefined;
