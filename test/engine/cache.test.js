import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { fakeHome, fakeToken } from "../support/fakes.js";
import { places } from "../support/places.js";
import { COMMAND, createRepo } from "../support/sandbox.js";

const CACHE = ".git/hygiene/cache";
const faultyRepo = () =>
  createRepo({
    "README.md": "[gone](gone.md) [setup](guide.md#setup)\n",
    "guide.md": "## Setup\n",
    "run.sh": `#!/bin/sh\nTOKEN=${fakeToken()}\nqpdf ${fakeHome()}/a.pdf\n`,
    "package.json": '{ "scripts": { "start": "node gone.js" } }\n',
    "system-dependencies.yaml": "dependencies: []\n",
  });
const cacheFiles = (repo) => fs.readdirSync(path.join(repo.root, CACHE)).map((name) => `${CACHE}/${name}`);
const start = (repo, args) => spawn(process.execPath, [COMMAND, ...args], { cwd: repo.root, env: repo.env });

test("cold, warm and uncached runs give the same report", () => {
  const repo = faultyRepo();
  const uncached = repo.report(["--no-cache"]);
  assert.equal(repo.exists(CACHE), false);
  assert.equal(uncached.findings.length, 5);
  assert.deepEqual(repo.report(), uncached);
  assert.notEqual(cacheFiles(repo).length, 0);
  assert.deepEqual(repo.report(), uncached);
  assert.deepEqual(repo.report(["--rev", "HEAD"]).findings, uncached.findings);
});

test("the cache follows content, not timestamps or the index", () => {
  const token = fakeToken();
  const repo = createRepo({ "a.txt": "x".repeat(token.length) });
  const file = path.join(repo.root, "a.txt");
  const { atime, mtime } = fs.statSync(file);
  assert.equal(repo.hygiene(["secrets"]).code, 0);
  repo.git("update-index", "--assume-unchanged", "a.txt");
  fs.writeFileSync(file, token);
  fs.utimesSync(file, atime, mtime);
  assert.equal(repo.hygiene(["secrets"]).code, 1);
});

test("a cached page is judged again when its target changes, and at each of its paths", () => {
  const page = "[a](guide.md#setup)\n";
  const repo = createRepo({ "a/README.md": page, "a/guide.md": "## Setup\n", "b/README.md": page });
  assert.deepEqual(places(repo.report(["links"])), ["b/README.md:1 links/missing-file"]);
  repo.write({ "a/guide.md": "## Install\n" });
  assert.deepEqual(places(repo.report(["links"])), [
    "a/README.md:1 links/missing-anchor",
    "b/README.md:1 links/missing-file",
  ]);
});

test("a cache that is cut short, altered or cannot be written only costs time", () => {
  const repo = faultyRepo();
  const expected = repo.report();
  const damages = [(content) => content.slice(0, 37), (content) => content.replaceAll("gone", "here"), () => ({})];
  for (const damage of damages) {
    for (const name of cacheFiles(repo)) {
      const damaged = damage(repo.read(name));
      repo.write(typeof damaged === "string" ? { [name]: damaged } : { [name]: null, [`${name}/folder`]: "" });
    }
    assert.deepEqual(repo.report(), expected);
  }
  repo.write({ ".git/hygiene": "a file in the folder's place" });
  assert.deepEqual(repo.report(), expected);
});

test("what another build or a killed run left is removed", () => {
  const repo = faultyRepo();
  repo.report(["secrets"]);
  const abandoned = `${cacheFiles(repo)[0]}.1.tmp`;
  const foreign = `${CACHE}/0123456789ab-secrets-0`;
  repo.write({ [abandoned]: "", [foreign]: "" });
  fs.utimesSync(path.join(repo.root, abandoned), 0, 0);
  repo.report(["links"]);
  assert.deepEqual([abandoned, foreign].filter(repo.exists), []);
});

test("runs side by side agree, and one that is killed harms no other", async () => {
  const repo = faultyRepo();
  const expected = repo.report(["--no-cache"]).findings;
  fs.mkdirSync(path.join(repo.root, CACHE), { recursive: true });
  const victim = start(repo, []);
  const watcher = fs.watch(path.join(repo.root, CACHE), () => victim.kill("SIGKILL"));
  await once(victim, "exit");
  watcher.close();
  const reports = await Promise.all([1, 2, 3].map(() => text(start(repo, ["--format", "json"]).stdout)));
  for (const report of reports) assert.deepEqual(JSON.parse(report).findings, expected);
});

/** A repository in which `denylist` backtracks until its deadline. */
const stuckRepo = () =>
  createRepo({ "hygiene.yaml": "denylist: { terms: [{ pattern: '(a+)+b', why: slow }] }\n", "a.txt": "a".repeat(60) });

test("Ctrl-C ends a run that is stuck in a reader, with no trace and no verdict", async () => {
  const run = start(stuckRepo(), ["denylist"]);
  const output = Promise.all([text(run.stdout), text(run.stderr)]);
  setTimeout(() => run.kill("SIGINT"), 1500);
  assert.deepEqual(await once(run, "exit"), [null, "SIGINT"]);
  assert.deepEqual(await output, ["", ""]);
});

test("a file that passes the deadline is a warning, and the rest is still checked", () => {
  const repo = stuckRepo();
  repo.commit({ "b.txt": "ab\n" });
  const report = repo.report(["denylist"]);
  assert.deepEqual(
    report.findings.map(({ path, severity }) => `${path} ${severity}`),
    ["a.txt warning", "b.txt error"],
  );
  assert.match(report.findings[0].message, /limit of 10 seconds/);
});
