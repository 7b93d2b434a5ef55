import assert from "node:assert/strict";
import path from "node:path";
import { createRepo } from "./sandbox.js";

export function addRemote(repo, name = "origin", initArgs = []) {
  const url = path.join(repo.base, `${name}.git`);
  repo.git("init", "--quiet", "--bare", "--template=", ...initArgs, url);
  repo.git("remote", "add", name, url);
  return url;
}

export const installBareHook = (repo) =>
  repo.write({ ".git/hooks/pre-push": '#!/bin/sh\nexec hygiene pre-push "$@"\n' });

/** A repository whose `files` are on origin already, with the hook on. */
export function pushedRepo(files = { "a.txt": "a\n" }) {
  const repo = createRepo(files);
  const url = addRemote(repo);
  repo.git("push", "--quiet", "origin", "main");
  installBareHook(repo);
  return { ...repo, url };
}

/** Asserts that a real push is refused and that the remote is as it was. Returns the output. */
export function assertRefused(repo, args, options) {
  const remote = args.find((arg) => !arg.startsWith("-"));
  const before = repo.git("ls-remote", remote);
  const { code, output } = repo.run("git", ["push", ...args], options);
  assert.equal(code, 1, output);
  assert.equal(repo.git("ls-remote", remote), before);
  return output;
}

export function assertPushed(repo, args, options) {
  const { code, output } = repo.run("git", ["push", ...args], options);
  assert.equal(code, 0, output);
  return output;
}
