import assert from "node:assert/strict";
import test from "node:test";
import { fakeHome, fakeToken } from "../support/fakes.js";
import { pathsOf } from "../support/places.js";
import { assertPushed, assertRefused, pushedRepo } from "../support/remote.js";
import { createRepo } from "../support/sandbox.js";

test("what the remote has is a count, even where its line or its file moved", () => {
  const line = `cd ${fakeHome()}/app\n`;
  const repo = pushedRepo({ "run.sh": line, "a.md": "[old](gone.md)\n" });
  repo.commit({ "run.sh": null, "start.sh": `# moved\n${line}`, "a.md": null, "b.md": "# B\n\n[old](gone.md)\n" });
  const output = assertPushed(repo, ["origin", "main"]);
  assert.match(output, /2 findings are already on origin/);
  assert.doesNotMatch(output, /start\.sh|b\.md/);
});

test("a second occurrence of what the remote has is new", () => {
  const token = fakeToken();
  const repo = pushedRepo({ "a.txt": token });
  repo.commit({ "0-copy.txt": token });
  assert.deepEqual(assertRefused(repo, ["origin", "main"]).match(/^\S+(?=:\d+:\d+: )/gm), ["0-copy.txt"]);
});

test("a finding that the push causes in an untouched file blocks it", () => {
  const repo = pushedRepo({ "README.md": "[guide](guide.md)\n", "guide.md": "# Guide\n" });
  repo.commit({ "guide.md": null, "manual.md": "# Guide\n" });
  assert.match(assertRefused(repo, ["origin", "main"]), /README\.md:1/);
});

test("a rewritten branch may keep what the remote's branch has", () => {
  const repo = pushedRepo();
  repo.commit({ "key.txt": fakeToken() });
  repo.git("push", "-q", "--no-verify", "origin", "main");
  repo.git("commit", "-q", "--amend", "-m", "reworded");
  assert.match(assertPushed(repo, ["--force", "origin", "main"]), /1 finding is already on origin/);
});

test("a push that mends the config is not held to the broken one", () => {
  const repo = pushedRepo({ "hygiene.yaml": "exclud: []\n", "key.txt": fakeToken() });
  repo.commit({ "hygiene.yaml": "exclude: []\n" });
  assert.match(assertPushed(repo, ["origin", "main"]), /1 finding is already on origin/);
});

test("--since reports what is new since the merge base, and leaks in the commits between", () => {
  const repo = createRepo({ "README.md": "[old](gone.md) [guide](guide.md)\n", "guide.md": "# Guide\n" });
  repo.git("switch", "-qc", "topic");
  assert.equal(repo.report(["--since", "main"]).code, 0);
  const leak = repo.commit({ "key.txt": fakeToken() });
  repo.commit({ "key.txt": null, "guide.md": null });
  const { findings, coverage } = repo.report(["--since", "main"]);
  assert.deepEqual(
    findings.map(({ path, commit }) => [path, commit]),
    [
      ["README.md", undefined],
      ["key.txt", leak],
    ],
  );
  assert.match(findings[0].subject, /guide/);
  assert.equal(coverage.known, 1);
});

test("--history reads every branch, tag and message, and a shallow clone cannot answer", () => {
  const repo = createRepo({ "first.txt": fakeToken() });
  repo.commit({ "first.txt": null });
  repo.git("switch", "-qc", "side");
  repo.commit({ "side.txt": fakeToken() });
  repo.git("switch", "-q", "main");
  repo.git("tag", "-am", fakeToken(), "v1");
  assert.deepEqual(pathsOf(repo.report(["secrets"])), []);
  assert.deepEqual(pathsOf(repo.report(["secrets", "--history"])), ["(message)", "first.txt", "side.txt"]);

  repo.git("clone", "-q", "--depth=1", `file://${repo.root}`, "../shallow");
  for (const args of [["--history"], ["--since", "HEAD~1"]]) {
    const { code, stderr } = repo.hygiene(args, { cwd: "../shallow" });
    assert.equal(code, 2);
    assert.match(stderr, /git fetch --unshallow/);
  }
});

test("a finding is new where only the content of its target, or only the config, changed", () => {
  const repo = pushedRepo({ "README.md": "[a](b.md#one) [old](gone.md)\n", "b.md": "# One\n", "c.txt": "c\n" });
  repo.commit({ "c.txt": "d\n" });
  assertPushed(repo, ["origin", "main"]);
  repo.commit({ "b.md": "# Two\n" });
  const output = assertRefused(repo, ["origin", "main"]);
  assert.match(output, /missing-anchor/);
  assert.doesNotMatch(output, /gone\.md/);

  const quiet = pushedRepo({ "README.md": "[old](gone.md)\n", "hygiene.yaml": "links: false\n" });
  quiet.commit({ "hygiene.yaml": "links: true\n" });
  assert.match(assertRefused(quiet, ["origin", "main"]), /gone\.md/);
});
