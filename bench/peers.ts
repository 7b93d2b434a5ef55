import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, delimiter, join } from "node:path";
import type { Contender } from "./timing.js";

function onPath(program: string): string | undefined {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
  return candidates.find((file) => existsSync(file));
}

function pluginBeside(program: string | undefined, plugin: string): string | undefined {
  try {
    return program && createRequire(realpathSync(program)).resolve(plugin);
  } catch {
    return undefined;
  }
}

/** Releases of one tool can differ many times over in speed. */
export function versionOf({ argv: [program] }: Contender): string {
  const version = /\d+\.\d+\.\d+/.exec(spawnSync(program, ["--version"], { encoding: "utf8" }).stdout)?.[0];
  return version === undefined ? "" : `(${basename(program)} ${version})`;
}

/** The other tools that are installed. */
export function installedPeers(): Contender[] {
  const [secretlint, remark, lychee] = ["secretlint", "remark", "lychee"].map(onPath);
  const validateLinks = pluginBeside(remark, "remark-validate-links");
  const preset = JSON.stringify({ rules: [{ id: "@secretlint/secretlint-rule-preset-recommend" }] });
  const peers: Contender[] = [
    { name: "git grep", argv: ["git", "grep", "-E", "gh[pousr]_[0-9A-Za-z]{36}|AKIA[A-Z2-7]{16}"] },
  ];
  if (secretlint) peers.push({ name: "secretlint", argv: [secretlint, "--secretlintrcJSON", preset, "**/*"] });
  if (remark && validateLinks) {
    const flags = ["--no-config", "--quiet", "--no-stdout", "--use", `${validateLinks}=repository:false`];
    peers.push({ name: "remark-validate-links", argv: [remark, ".", ...flags] });
  }
  if (lychee)
    peers.push({ name: "lychee", argv: [lychee, "--offline", "--include-fragments", "--no-progress", "**/*.md"] });
  return peers;
}
