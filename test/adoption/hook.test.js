import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { fakeToken } from "../support/fakes.js";
import { addRemote, assertPushed, assertRefused } from "../support/remote.js";
import { createRepo } from "../support/sandbox.js";

const THEIRS = "#!/bin/sh\ncat >../their-input\n";

function clone(files = {}) {
  const repo = createRepo({ "a.txt": "a\n", ...files });
  addRemote(repo);
  repo.git("push", "--quiet", "origin", "main");
  return repo;
}

function init(repo) {
  const { code, output } = repo.hygiene(["init"]);
  assert.equal(code, 0, output);
  return output;
}

/** A clean push goes through, and reaches the earlier hook where `theirs` says there is one; a leak is refused. */
function assertGuarded(repo, { theirs = false } = {}) {
  const head = repo.commit({ "b.txt": "b\n" });
  assertPushed(repo, ["origin", "main"]);
  if (theirs) assert.match(repo.read("../their-input"), new RegExp(`^refs/heads/main ${head} `));
  assert.match(repo.hygiene(["doctor"]).stdout, /a push is checked/);
  repo.commit({ "key.txt": fakeToken() });
  assert.match(assertRefused(repo, ["origin", "main"]), /key\.txt/);
}

/** Follows init's advice: puts the lines that it printed at the top of a hook. */
function paste(repo, hook, output) {
  const lines = output.match(/^ +(?:refs=|.*"\$refs").*$/gm);
  repo.write({ [hook]: repo.read(hook).replace("\n", () => `\n${lines.join("\n")}\n`) });
}

test("init turns the hook on, also for a linked worktree", () => {
  const repo = clone();
  init(repo);
  assertGuarded(repo);
  repo.git("worktree", "add", "--quiet", "-b", "topic", "../linked");
  assertRefused(repo, ["origin", "topic"], { cwd: "../linked" });
});

test("an earlier pre-push hook still runs, gets git's lines and can refuse", () => {
  const repo = clone();
  repo.write({ ".git/hooks/pre-push": THEIRS });
  init(repo);
  assertGuarded(repo, { theirs: true });
  repo.git("reset", "--quiet", "--hard", "HEAD~1");
  repo.commit({ "c.txt": "c\n", ".git/hooks/pre-push": "#!/bin/sh\nexit 1\n" });
  assertRefused(repo, ["origin", "main"]);
});

test("hooks of other kinds are not switched off", () => {
  const repo = clone();
  repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\ntouch ../committed\n" });
  init(repo);
  assertGuarded(repo);
  assert.ok(repo.exists("../committed"));
});

test("a folder in core.hooksPath is kept, and its own pre-push hook is joined by the printed lines", () => {
  const empty = clone({ "hooks/commit-msg": "#!/bin/sh\n" });
  empty.git("config", "core.hooksPath", "hooks");
  init(empty);
  assertGuarded(empty);

  const taken = clone({ "hooks/pre-push": THEIRS });
  taken.git("config", "core.hooksPath", "hooks");
  const output = init(taken);
  assert.equal(taken.read("hooks/pre-push"), THEIRS);
  assert.equal(taken.hygiene(["doctor"]).code, 1);
  paste(taken, "hooks/pre-push", output);
  assertGuarded(taken, { theirs: true });
});

test("husky's folder gets a hook, and lefthook's config gets the lines to add", () => {
  const husky = clone({ ".husky/pre-commit": "true\n" });
  husky.write({ ".husky/_/pre-push": '#!/bin/sh\nsh -e .husky/pre-push "$@"\n' });
  husky.git("config", "core.hooksPath", ".husky/_");
  init(husky);
  assertGuarded(husky);

  const lefthook = clone({ "lefthook.yml": "pre-commit: {}\n" });
  assert.match(init(lefthook), /Add this to lefthook\.yml[^]*use_stdin: true/);
  assert.equal(lefthook.run("git", ["config", "core.hooksPath"]).code, 1);
});

test("Git LFS still gets git's lines", () => {
  const repo = clone({ ".gitattributes": "*.bin filter=lfs\n" });
  repo.write({ "../bin/git-lfs": THEIRS });
  init(repo);
  assertGuarded(repo, { theirs: true });
});

test("a hook that cannot find the command refuses the push and says how to mend that", () => {
  const repo = clone();
  init(repo);
  repo.commit();
  fs.rmSync(path.join(repo.bin, "hygiene"));
  assert.match(assertRefused(repo, ["origin", "main"]), /hygiene or Node is not in node_modules or on PATH/);
  assert.match(repo.hygiene(["doctor"]).stdout, /refuses every push/);
});
