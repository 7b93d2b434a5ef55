import { appendFileSync } from "node:fs";
import { loadRedactor, type Mask } from "../lib/engine/masking.js";
import { CannotCheck, codeOf, messageOf } from "../lib/model/errors.js";
import { counted } from "../lib/model/words.js";
import { printable } from "../lib/report/escape.js";
import { EXIT } from "./subcommand.js";

const QUIET_MILLISECONDS = 1000;
const CLEAR_LINE = "\r\x1b[K";

let privateTerms: readonly string[] = [];
let showsProgress = false;

/** From now on, `redactor` takes these out too. */
export function keepPrivate(terms: readonly string[]): void {
  privateTerms = terms;
}

/** For text from the repository that does not come through a report. */
export const redactor = (): Promise<Mask> => loadRedactor(privateTerms);

const isTerminal = (stream: NodeJS.WriteStream) => stream.isTTY && process.env.TERM !== "dumb";

export const wantsColour = (): boolean => isTerminal(process.stdout) && !process.env.NO_COLOR;

function clearProgress(): void {
  if (showsProgress) process.stderr.write(CLEAR_LINE);
  showsProgress = false;
}

export function print(text: string): void {
  clearProgress();
  process.stdout.write(text);
}

export function printLines(lines: readonly string[]): void {
  print(`${lines.join("\n")}\n`);
}

/** Counts the files read so far, on a terminal and once a run has lasted a second. */
export function progressMeter(): (files: number) => void {
  let total = 0;
  return (files) => {
    total += files;
    const elapsed = performance.now();
    if (elapsed < QUIET_MILLISECONDS || !isTerminal(process.stderr)) return;
    showsProgress = true;
    process.stderr.write(`${CLEAR_LINE}checking: ${counted(total, "read")} in ${Math.round(elapsed / 1000)} s`);
  };
}

/** Adds Markdown to the page of a GitHub Actions run, where there is one. */
export function appendStepSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (file) appendFileSync(file, `${markdown}\n`);
  } catch (error) {
    process.stderr.write(`hygiene: the step summary was not written: ${printable(messageOf(error))}\n`);
  }
}

export async function reportFailure(error: unknown): Promise<void> {
  clearProgress();
  const expected = error instanceof CannotCheck || codeOf(error) !== undefined;
  const message = (await redactor())(expected ? messageOf(error) : `internal error: ${messageOf(error)}`);
  process.stderr.write(`hygiene: ${message.split("\n").map(printable).join("\n  ")}\n`);
}

/** A reader such as `head` may leave early. Any other failure to write means that the report was lost. */
export function tolerateClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (codeOf(error) !== "EPIPE") process.exit(EXIT.couldNotCheck);
    });
  }
}
