import type { Command } from "commander";

export interface EvidenceOptions {
  base?: string;
  evidence?: string;
  strict?: boolean;
}

export function addEvidenceOptions(command: Command): void {
  command
    .option("--base <ref>", "what the change will be merged into (default: the remote's default branch)")
    .option("--evidence <file>", "write the figures to this JSON file, or merge them into it")
    .option("--strict", "exit 1 on a warning");
}
