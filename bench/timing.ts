import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

export interface Contender {
  name: string;
  argv: [string, ...string[]];
  /** Untimed set-up before each run. It may return the run's standard input. */
  prepare?: () => string | undefined;
}

const COMMAND = resolve("dist/hygiene.js");
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

export const hygiene = (...args: string[]): Contender["argv"] => [process.execPath, COMMAND, ...args];

function runOnce({ argv: [program, ...args], prepare }: Contender, cwd: string) {
  const input = prepare?.() ?? "";
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, { cwd, input, encoding: "utf8", maxBuffer: Infinity });
  if (error) throw error;
  // A run that gave up early would look fast.
  if (args.includes(COMMAND) && status !== 0 && status !== 1)
    console.error(`note: ${args.slice(-2).join(" ")} exited with ${String(status)}`);
  return { seconds: (performance.now() - start) / 1000, stderr };
}

/** Whole-process medians in seconds. The contenders take turns, so that a busy moment costs them all alike. */
export function medians(contenders: readonly Contender[], cwd: string, runs: number): Map<string, number> {
  const round = () => contenders.map((contender) => runOnce(contender, cwd).seconds);
  round();
  const rounds = Array.from({ length: runs }, round);
  return new Map(
    contenders.map(({ name }, index) => {
      const times = rounds.map((times) => times[index] ?? NaN).sort((a, b) => a - b);
      return [name, times[times.length >> 1] ?? NaN];
    }),
  );
}

/** One run's time, and the peak resident memory of its Node process. */
export function timeAndMemory(args: string[], cwd: string): { seconds: number; megabytes: number } {
  const { seconds, stderr } = runOnce(
    { name: "", argv: [process.execPath, "--import", REPORT_MEMORY, COMMAND, ...args] },
    cwd,
  );
  const peaks = [...stderr.matchAll(/^peak (\d+)/gm)].map(([, kilobytes]) => Number(kilobytes));
  return { seconds, megabytes: Math.max(...peaks) / 1024 };
}

export function gitIn(cwd: string): (args: string[], input?: string) => string {
  return (args, input) => {
    const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
    const { status, stdout, stderr } = spawnSync("git", [...identity, ...args], {
      cwd,
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (status !== 0) throw new Error(`git ${args.join(" ")}: ${stderr}`);
    return stdout.trim();
  };
}
