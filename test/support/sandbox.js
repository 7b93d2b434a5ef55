import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const COMMAND = path.join(PROJECT, "dist/hygiene.js");

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hygiene-test-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/**
 * A new git repository with `files` ({ path: text, bytes or { symlink } }) committed, a scratch HOME, none of the
 * caller's GIT_* variables, and the built command on PATH. A text that starts with `#!` is executable.
 */
export function createRepo(files = {}, { initArgs = [] } = {}) {
  const base = fs.mkdtempSync(path.join(scratch, "case-"));
  const [root, home, bin] = ["repo", "home", "bin"].map((name) => path.join(base, name));
  for (const folder of [root, home, bin]) fs.mkdirSync(folder);
  fs.writeFileSync(path.join(bin, "hygiene"), `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`, {
    mode: 0o755,
  });
  fs.writeFileSync(
    path.join(home, ".gitconfig"),
    "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
  );
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: home,
    USER: "runner",
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
  };
  // pyenv's shims find their Python through HOME unless they are told.
  if (process.env.PYENV_ROOT) env.PYENV_ROOT = process.env.PYENV_ROOT;

  /** `options`: { cwd (from the root), env (added), input }. */
  function run(program, args, options = {}) {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: path.resolve(root, options.cwd ?? ""),
      env: { ...env, ...options.env },
      input: options.input ?? "",
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (error && error.code !== "EPIPE") throw error;
    return { code: status, stdout, stderr, output: stdout + stderr };
  }

  const repo = {
    base,
    root,
    home,
    bin,
    env,
    run,
    hygiene: (args = [], options) => run(process.execPath, [COMMAND, ...args], options),
    /** The parsed JSON report, with the exit code. */
    report(args = [], options) {
      const { code, stdout, output } = repo.hygiene([...args, "--format", "json"], options);
      if (!stdout.startsWith("{")) throw new Error(`no report (exit ${code}): ${output}`);
      return { code, output, ...JSON.parse(stdout) };
    },
    /** Throws if git fails. */
    git(...args) {
      const { code, stdout, output } = run("git", args);
      if (code !== 0) throw new Error(`git ${args.join(" ")}: ${output}`);
      return stdout.trim();
    },
    read: (name) => fs.readFileSync(path.resolve(root, name), "utf8"),
    exists: (name) => fs.existsSync(path.resolve(root, name)),
    /** A null removes the path. */
    write(changes) {
      for (const [name, content] of Object.entries(changes)) {
        const file = path.resolve(root, name);
        fs.rmSync(file, { recursive: true, force: true });
        if (content === null) continue;
        fs.mkdirSync(path.dirname(file), { recursive: true });
        if (content.symlink) fs.symlinkSync(content.symlink, file);
        else fs.writeFileSync(file, content, { mode: String(content.slice(0, 2)) === "#!" ? 0o755 : 0o644 });
      }
    },
    /** Commits the changes, git-ignored or not, with whatever else is pending. Returns the commit's id. */
    commit(changes = {}, message = "change") {
      repo.write(changes);
      repo.git("add", "--all", ...(Object.keys(changes).length > 0 ? ["--force"] : []));
      repo.git("commit", "--quiet", "--allow-empty", "--message", message);
      return repo.git("rev-parse", "HEAD");
    },
  };
  repo.git("init", "--quiet", "--template=", ...initArgs);
  repo.commit(files, "start");
  return repo;
}
