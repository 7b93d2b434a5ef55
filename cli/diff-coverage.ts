import type { Register } from "./subcommand.js";

export const registerDiffCoverage: Register = () => undefined;
