import type { Context, Result } from "../../lib/model/check.js";
import type { Gap } from "../../lib/model/finding.js";
import { extensionOf } from "../../lib/model/paths.js";
import type { Tree } from "../../lib/model/tree.js";
import { counted } from "../../lib/model/words.js";
import { configFaults } from "./config-faults.js";
import { readFacts } from "./facts.js";
import type { Options } from "./options.js";
import type { Finding, RuleName } from "./rules.js";
import { seamOf, type Seam } from "./seam.js";
import { usesOf, type Use } from "./uses.js";

const VERBS = { import: "imported", api: "used", env: "used", text: "spelled out", program: "run" };

/** Files with code in one of the five languages, inside a format that is not read. */
const EMBEDDING = new Set(["vue", "svelte", "astro", "ipynb"]);

function breach({ name, why, options }: Seam, path: string, { target, ...use }: Use): Finding {
  const owners = options.owners.filter((pattern) => !pattern.startsWith("!")).join(", ");
  const what = target === undefined ? use.subject : `${use.subject} (${target})`;
  const verdict = owners === "" ? `the seam "${name}" forbids it` : `the seam "${name}" keeps it to ${owners}`;
  return {
    ...use,
    path,
    identity: `${name} ${use.subject}`,
    message: `${what} is ${VERBS[use.rule]} here, but ${verdict}: ${why}`,
    help:
      owners === ""
        ? `Do without it, or narrow \`seams.${name}.within\`.`
        : `Go through ${owners}, or add this file to \`seams.${name}.owners\`.`,
  };
}

export async function judgeSeams(tree: Tree, options: Options, context: Context): Promise<Result<RuleName>> {
  const seams = Object.entries(options).map(([name, seam]) => seamOf(name, seam));
  const facts = await readFacts(tree, seams);
  const findings: Finding[] = [];
  const gaps = new Map<string, Gap>();
  for (const seam of seams) {
    const found = usesOf(seam, facts);
    for (const [path, file] of found) {
      if (seam.isOwner(path)) continue;
      for (const use of file.uses) findings.push(breach(seam, path, use));
      for (const gap of file.gaps) gaps.set(JSON.stringify(gap), gap);
    }
    findings.push(...configFaults(tree, seam, facts, found, context));
  }
  const unread = tree.paths
    .filter(
      (path) => EMBEDDING.has(extensionOf(path)) && seams.some((seam) => seam.covers(path) && !seam.isOwner(path)),
    )
    .map((path) => ({ path, reason: `the code in a .${extensionOf(path)} file is not read` }));
  return { findings, gaps: [...gaps.values(), ...unread], note: counted(seams.length, "seam") };
}
