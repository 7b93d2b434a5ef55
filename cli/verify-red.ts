import type { Register } from "./subcommand.js";

export const registerVerifyRed: Register = () => undefined;
