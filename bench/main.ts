import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { generateTree } from "./generated-tree.js";
import { installedPeers, versionOf } from "./peers.js";
import { gitIn, hygiene, medians, timeAndMemory, type Contender } from "./timing.js";

const USAGE = "usage: npm run bench -- REPOSITORY [--runs 9] [--only peers|history|scale]";
const NODE = "node -e 0";

const row = (...cells: string[]) => {
  console.log(`| ${cells.join(" | ")} |`);
};
const time = (seconds: number) => `${seconds.toFixed(2)} s`;

/** The runs that follow an edit: to a script, and to the README, which needs the Markdown parser. */
function warmContenders(clone: string): Contender[] {
  const git = gitIn(clone);
  const [script = "README.md"] = git(["ls-files", "*/src/*.ts", "*.py", "*.go", "*.rs"]).split("\n").filter(Boolean);
  const edit = (path: string) => {
    appendFileSync(join(clone, path), "\n");
    return undefined;
  };
  const commit = () => {
    const before = git(["rev-parse", "HEAD"]);
    edit(script);
    git(["commit", "--quiet", "--all", "--message", "edit"]);
    return `HEAD ${git(["rev-parse", "HEAD"])} refs/heads/bench ${before}\n`;
  };
  return [
    { name: "--version", argv: hygiene("--version") },
    { name: "secrets, warm", argv: hygiene("secrets") },
    {
      name: "warm, a script edited",
      argv: hygiene(),
      prepare: () => {
        edit(script);
      },
    },
    {
      name: "warm, the README edited",
      argv: hygiene(),
      prepare: () => {
        edit("README.md");
      },
    },
    { name: "pre-push of one commit, warm", argv: hygiene("pre-push", "bench", "bench"), prepare: commit },
  ];
}

function againstPeers(clone: string, runs: number): void {
  const peers = [{ name: NODE, argv: [process.execPath, "-e", "0"] } satisfies Contender, ...installedPeers()];
  const cold = [
    { name: "secrets --no-cache", argv: hygiene("secrets", "--no-cache"), against: ["secretlint"] },
    { name: "links --no-cache", argv: hygiene("links", "--no-cache"), against: ["remark-validate-links"] },
    { name: "--no-cache", argv: hygiene("--no-cache"), against: ["secretlint", "remark-validate-links"] },
  ];
  const ours = [...cold, ...warmContenders(clone).map((contender) => ({ ...contender, against: [NODE] }))];
  const times = medians([...peers, ...ours], clone, runs);
  const timeOf = (name: string) => times.get(name) ?? NaN;
  for (const peer of peers) row(`${peer.name} ${versionOf(peer)}`.trim(), time(timeOf(peer.name)), "");
  for (const { name, against } of ours) {
    const ratio = timeOf(name) / against.reduce((sum, peer) => sum + timeOf(peer), 0);
    row(
      `hygiene: ${name}`,
      time(timeOf(name)),
      Number.isNaN(ratio) ? "no peer installed" : `${ratio.toFixed(2)} × ${against.join(" + ")}`,
    );
  }
}

function overHistory(clone: string): void {
  const git = gitIn(clone);
  const objects = git(["rev-list", "--all", "--objects", "--no-object-names", "--missing=allow-any"]);
  const sizes = git(["cat-file", "--batch-check=%(objecttype) %(objectsize)"], objects).match(/(?<=^blob )\d+/gm) ?? [];
  const total = sizes.reduce((sum, size) => sum + Number(size), 0) / 1e6;
  const { seconds, megabytes } = timeAndMemory(["secrets", "--history", "--no-cache"], clone);
  const figures = `${(total / seconds).toFixed(0)} MB/s, peak ${megabytes.toFixed(0)} MB`;
  row(`hygiene: secrets --history (${sizes.length} blobs, ${total.toFixed(0)} MB)`, time(seconds), figures);
}

function atScale(scratch: string): void {
  let previous: number | undefined;
  for (const count of [10_000, 100_000]) {
    const root = join(scratch, String(count));
    generateTree(root, count);
    const { seconds, megabytes } = timeAndMemory([], root);
    const growth = previous ? `${(seconds / previous).toFixed(1)} × the smaller tree, ` : "";
    row(`hygiene: first run on ${count} generated files`, time(seconds), `${growth}peak ${megabytes.toFixed(0)} MB`);
    previous = seconds;
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "9" }, only: { type: "string" } },
});
const [repository] = positionals;
if (repository === undefined) {
  console.error(USAGE);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "hygiene-bench-"));
try {
  // The warm runs edit and commit, so they get a clone.
  const clone = join(scratch, "clone");
  gitIn(scratch)(["clone", "--quiet", "--shared", resolve(process.env.INIT_CWD ?? ".", repository), clone]);
  console.log(
    `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}\n`,
  );
  row("Run", "Time", "Compared");
  row("---", "---", "---");
  const wants = (part: string) => (values.only ?? part) === part;
  if (wants("peers")) againstPeers(clone, Number(values.runs));
  if (wants("history")) overHistory(clone);
  if (wants("scale")) atScale(scratch);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
