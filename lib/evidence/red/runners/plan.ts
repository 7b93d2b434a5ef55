import { join } from "node:path";
import { CannotCheck } from "../../../model/errors.js";
import { CONFIG_FILE } from "../../../model/own-files.js";
import { ancestorsOf } from "../../../model/paths.js";
import type { VerifyRedOptions } from "../../options.js";
import type { TestFile } from "../tests/select.js";
import { readManifest } from "../tree/manifest.js";
import { nodeRunner } from "./node.js";
import { pytestRunner } from "./pytest.js";
import type { Runner, Start, Target } from "./runner.js";
import { hasVitestConfig, vitestRunner } from "./vitest.js";

/** Tests that one process runs. */
export interface Batch extends Start {
  runner: Runner;
  targets: Target[];
}

export interface Plan {
  batches: Batch[];
  /** The files whose runner has no adapter. */
  unsupported: TestFile[];
}

const RUNNER_IMPORT =
  /^(?![ \t]*(?:\/\/|\*|import type\b))[^"'`\n]{0,200}\b(?:from|require\(|import\(?)\s*["'](node:test|vitest|bun:test|@jest\/globals|@playwright\/test|ava|tap|tape|mocha)["']/m;

function runnerOf({ path, text }: TestFile, checkout: string, configured?: "node" | "vitest"): Runner | undefined {
  if (path.endsWith(".py")) return pytestRunner;
  const named = RUNNER_IMPORT.exec(text)?.[1] ?? configured;
  if (named) return named === "vitest" ? vitestRunner : named.startsWith("node") ? nodeRunner : undefined;
  for (const folder of ancestorsOf(path).map((folder) => join(checkout, folder))) {
    const manifest = readManifest(folder);
    const scripts = [...(manifest?.scripts.values() ?? [])].join("\n");
    if (hasVitestConfig(folder) || /\bvitest\b/.test(scripts) || manifest?.dependencies.has("vitest"))
      return vitestRunner;
    if (/\b(?:node|tsx)\b[^\n]{0,300} --test(?![\w-])/.test(scripts)) return nodeRunner;
  }
  return undefined;
}

/** Decides which runner, started how, runs the selected tests of each file. */
export async function planRuns(files: TestFile[], checkout: string, options: VerifyRedOptions): Promise<Plan> {
  const batches = new Map<string, Batch>();
  const unsupported = [];
  for (const file of files) {
    const runner = runnerOf(file, checkout, options.runner);
    if (!runner) {
      unsupported.push(file);
      continue;
    }
    const command = typeof options.command === "string" ? options.command : options.command?.[runner.id];
    const start = command ? { folder: "", command } : await runner.detect(checkout, file.path);
    const key = JSON.stringify([runner.id, start, runner.oneFileAtATime && file.path]);
    const batch = batches.get(key) ?? { ...start, runner, targets: [] };
    batch.targets.push(...file.selected.map((test) => ({ file, test })));
    batches.set(key, batch);
  }
  const ids = new Set([...batches.values()].map(({ runner }) => runner.id));
  if (typeof options.command === "string" && ids.size > 1) {
    const form = [...ids].map((id) => `${id}: …`).join(", ");
    throw new CannotCheck(`these tests need several runners; in ${CONFIG_FILE}, write \`command: { ${form} }\``);
  }
  return { batches: [...batches.values()], unsupported };
}
