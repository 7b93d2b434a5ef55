import type { Check } from "./check.js";
import type { Finding, Gap } from "./finding.js";
import type { Coverage, Status } from "./report.js";

/** What `--format json` prints. */
export interface JsonReport {
  version: 1;
  checks: {
    id: string;
    status: Status;
    reason?: string;
    files: number;
    notChecked: number;
    note?: string;
    gaps?: Gap[];
  }[];
  findings: Finding[];
  coverage: Coverage & { excused: number; known?: number };
}

/** The options of `hygiene check`, under the same names. */
export interface RunOptions {
  /** A folder of the repository. Default: the current one. */
  cwd?: string;
  /** Ids of built-in checks, and checks of your own. Default: every built-in check. */
  checks?: readonly (string | Check)[];
  staged?: boolean;
  rev?: string;
  since?: string;
  history?: boolean;
  strict?: boolean;
  /** False walks the folder, as `--no-git` does. */
  git?: boolean;
}

export interface RunResult extends JsonReport {
  /** What the command would exit with. */
  exitCode: 0 | 1 | 2;
}
