import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { createRepo } from "../support/sandbox.js";

function setUp() {
  const repo = createRepo({ "README.md": "# Kettle\n" });
  repo.hygiene(["init"]);
  repo.commit();
  return repo;
}

function assertDiagnosis(repo, code, pattern) {
  const result = repo.hygiene(["doctor"]);
  assert.match(result.stdout, pattern);
  assert.equal(result.code, code);
}

test("doctor passes a working set-up, and says which checks skip and why", () => {
  assertDiagnosis(setUp(), 0, /^note +checks +seams skips: not configured in hygiene\.yaml$/m);
});

test("doctor fails where the hook is off, not executable or saved with CRLF", () => {
  const repo = setUp();
  const hook = repo.read(".githooks/pre-push");
  fs.chmodSync(path.join(repo.root, ".githooks/pre-push"), 0o644);
  assertDiagnosis(repo, 1, /not executable/);
  repo.write({ ".githooks/pre-push": hook.replaceAll("\n", "\r\n") });
  assertDiagnosis(repo, 1, /CRLF/);
  repo.git("config", "--unset", "core.hooksPath");
  assertDiagnosis(repo, 1, /git runs no pre-push hook/);
});

test("doctor fails on an invalid config and on a required check that skips", () => {
  const repo = setUp();
  repo.write({ "hygiene.yaml": "\nexlude: []\n" });
  assertDiagnosis(repo, 1, /^fault +config +hygiene\.yaml:2/m);
  repo.write({ "hygiene.yaml": "require: [seams]\n" });
  assertDiagnosis(repo, 1, /seams is required, but skips/);
});

test("doctor fails for a missing program only where it is required", () => {
  const repo = setUp();
  const manifest = (required) => `dependencies:\n  - { binary: kettle-lid, why: closes, required: ${required} }\n`;
  repo.write({ "system-dependencies.yaml": manifest(false) });
  assertDiagnosis(repo, 0, /kettle-lid, which is optional, is missing/);
  repo.write({ "system-dependencies.yaml": manifest(true) });
  assertDiagnosis(repo, 1, /kettle-lid is missing/);
});
