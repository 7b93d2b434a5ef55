import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { changedRepo, expectVerdicts, installVitest, verifyRed } from "./support.js";

const PACKAGE = JSON.stringify({ type: "module", scripts: { test: "vitest --coverage" } });
const HEADER = 'import { beforeAll, describe, expect, it, test, vi } from "vitest";';

test("each new Vitest test gets its verdict, and the old ones are not run", () => {
  const old = 'describe("A", () => { it("same", () => writeFileSync(process.env.TRACE, "")); });';
  const imports = `${HEADER} import { writeFileSync } from "node:fs"; import * as lib from "./lib"; import { half, twice, Box } from "./lib";`;
  const repo = changedRepo(
    {
      "package.json": PACKAGE,
      "src/lib.ts": "export const half = (n: number) => n;",
      "src/a.test.ts": `${imports}\n${old}`,
    },
    {
      "src/lib.ts": "export const half = (n: number) => n / 2, twice = (n: number) => n * 2; export class Box {}",
      "src/fresh.ts": "export default 1;",
      "src/module.test.ts": `${HEADER} import "./fresh"; test("m", () => {}); «import-only: fresh»`,
      "src/a.test.ts": `
        ${imports}
        ${old}
        describe("B", () => { it("same", () => expect(half(2)).toBe(1)); }); «red»
        test("a (name) with $igns?", () => expect(half(4)).toBe(2)); «red»
        test("function", () => expect(twice(2)).toBe(4)); «import-only: twice»
        test("class", () => { new Box(); }); «import-only: Box»
        test("spy", () => { vi.spyOn(lib, "twice"); }); «import-only: twice»
        test("idle", () => {}); «unexpected pass»
        // control: the arity must stay
        test("arity", () => {}); «control: the arity must stay»
        test.each([0, 2])("halves %i", (n) => expect(half(n)).toBe(n / 2)); «red»
        describe.each(["x", "y"])("group %s", () => { it("member", () => {}); }); «unexpected pass»
        test("broken", () => expect(1).toBe(2)); «n/a: fails with the change: AssertionError: expected 1 to be 2»
        test.skip("skips", () => {}); «n/a: is skipped with the change»
        test("slow", () => new Promise(() => {}), 20); «n/a: timed out»
        describe("hooked", () => {
          beforeAll(() => { twice(1); });
          it("behind a hook", () => {}); «import-only»
        });
      `,
    },
  );
  installVitest(repo);
  const { preExisting } = expectVerdicts(repo, [], { env: { TRACE: path.join(repo.base, "trace") } });
  assert.equal(preExisting, 1);
  assert.ok(!repo.exists("../trace"));
  assert.deepEqual(fs.readdirSync(path.join(repo.root, "node_modules")).sort(), [".bin", "vitest"]);
});

test("Vitest runs in a workspace's package, with its config, against the throwaway tree's other packages", () => {
  const repo = changedRepo(
    {
      "package.json": '{ "workspaces": ["packages/*"] }',
      "packages/core/package.json": '{ "name": "@acme/core", "type": "module", "main": "index.js" }',
      "packages/core/index.js": "export const n = 1;",
      "packages/app/package.json": '{ "type": "module" }',
      "packages/app/vitest.config.js": 'export default { test: { globals: true, bail: 1, include: ["*.test.js"] } };',
    },
    {
      "packages/core/index.js": "export const n = 2;",
      "packages/app/a.test.js": `
        import { n } from "@acme/core";
        it("sees the change", () => expect(n).toBe(2)); «red»
        it("runs after a failure", () => {}); «unexpected pass»
      `,
      "packages/app/left/out.test.js": 'it("is not included", () => {}); «n/a: was not collected»',
    },
  );
  installVitest(repo);
  repo.write({ "node_modules/@acme/core": { symlink: "../../packages/core" } });
  expectVerdicts(repo);
});

test("a runner that is not installed is exit 2", () => {
  const repo = changedRepo(
    { "hygiene.yaml": "verify-red: { command: { vitest: no-such-runner run } }" },
    { "a.test.js": `${HEADER} test("a", () => {});` },
  );
  const { code, stderr } = verifyRed(repo);
  assert.equal(code, 2);
  assert.match(stderr, /Vitest collected none[^]*no-such-runner.*not found/);
});
