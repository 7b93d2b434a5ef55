import type { Command } from "commander";

/** The process's exit code. */
export const EXIT = { clean: 0, found: 1, couldNotCheck: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Adds one subcommand to the program. Its action imports what it needs, so that no run pays for another's code. */
export type Register = (program: Command) => void;
