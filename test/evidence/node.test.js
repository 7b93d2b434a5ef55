import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PROJECT } from "../support/sandbox.js";
import { changedRepo, ESM_PACKAGE, expectVerdicts, NODE_HEADER, verifyRed } from "./support.js";

const BROKEN = { "package.json": ESM_PACKAGE, "lib.js": "export const half = (n) => n;\n" };
const FIXED = { "lib.js": "export const half = (n) => n / 2;\nexport const twice = (n) => n * 2;\n" };
const HEADER = `${NODE_HEADER} import { writeFileSync } from "node:fs"; import * as lib from "../lib.js";`;

test("each new node:test test gets its verdict, and the old ones are not run", () => {
  const old = 'test("old", () => { writeFileSync(process.env.TRACE, ""); });';
  const repo = changedRepo(
    { ...BROKEN, "test/a.test.js": `${HEADER}\n${old}\ntest("edited", () => {});\n` },
    {
      ...FIXED,
      "test/a.test.js": `
        ${HEADER} import { setTimeout } from "node:timers/promises";
        ${old.replaceAll('"', "'")}
        test("edited", () => assert.equal(lib.half(2), 1)); «red»
        test("a (name) with $igns? [x]", () => assert.equal(lib.half(4), 2)); «red»
        test("new name", () => assert.equal(lib.twice(2), 4)); «import-only: twice»
        test("wrapped", () => assert.throws(() => lib.twice(1n), /BigInt/)); «import-only: twice»
        test("idle", () => {}); «unexpected pass»
        // control: the arity must stay
        test("arity", () => {}); «control: the arity must stay»
        // control:
        test("bare", () => {}); «unexpected pass: gives no reason»
        /* control: wrongly marked */
        test("marked", () => assert.equal(lib.half(4), 2)); «red»
        test("broken", () => assert.fail("no good")); «n/a: fails with the change: AssertionError: no good»
        test("skips", { skip: "needs a printer" }, () => {}); «n/a: is skipped with the change: needs a printer»
        test.todo("later"); «n/a: marked todo»
        test("skips before", (t) => lib.twice ?? t.skip()); «n/a: is skipped without the change»
        test("slow", { timeout: 20 }, ({ signal }) => setTimeout(60000, 0, { signal })); «n/a: timed out»
        if (!lib) test("never", () => {}); «n/a: was not collected»
        for (const n of [0, 2]) test(\`halves \${n}\`, () => assert.equal(lib.half(n), n / 2)); «red»
      `,
    },
  );
  const { output, preExisting } = expectVerdicts(repo, [], { env: { TRACE: path.join(repo.base, "trace") } });
  assert.equal(
    output.split("\n")[0],
    "verify-red: 4 red · 2 import-only · 2 unexpected pass · 6 n/a (1 pre-existing test in these files not run)",
  );
  assert.equal(preExisting, 1);
  assert.ok(!repo.exists("../trace"));
});

test("suites, hooks, subtests and namesakes are told apart", () => {
  const repo = changedRepo(
    {
      ...BROKEN,
      "test/a.test.js": `${HEADER} describe("A", () => it("same", () => {})); test("parent", async (t) => { await t.test("old", () => {}); });`,
    },
    {
      ...FIXED,
      "test/a.test.js": `
        ${HEADER}
        describe("A", () => it("same", () => {}));
        describe("B", () => it("same", () => assert.equal(lib.half(2), 1))); «red»
        test("twin", () => {}); «unexpected pass»
        test("twin", () => assert.equal(lib.half(2), 1)); «red»
        test("parent", async (t) => {
          await t.test("old", () => {});
          await t.test("new", () => assert.equal(lib.half(2), 1)); «red»
        });
        test("early", async (t) => {
          lib.twice(1);
          await t.test("unreached", () => {}); «import-only»
        });
        describe("hooked", () => {
          before(() => lib.twice(1));
          describe("deep", () => it("behind a hook", () => {})); «import-only»
        });
        describe.skip("off", () => it("inside", () => {})); «n/a: is skipped»
        // control: all of these guard old behaviour
        describe("guards", () => it("one", () => {})); «control: old behaviour»
      `,
    },
  );
  const { preExisting, output } = expectVerdicts(repo);
  assert.equal(preExisting, 2);
  assert.match(output, /pre-existing tests? ran unjudged/);
});

test("import-only is read from the error object, and only for what the change adds", () => {
  const repo = changedRepo(
    {
      ...BROKEN,
      "typo.js": 'export { half } from "./lbi.js";\n',
      "old.cjs": "exports.size = (list) => list.count();\n",
      "throws.js": 'throw new Error("bad start");\n',
    },
    {
      ...FIXED,
      "fresh.js": "export default 1;\n",
      "fresh-too.cjs": "module.exports = 1;\n",
      "typo.js": 'export { half } from "./lib.js";\n',
      "old.cjs": "exports.size = (list) => list.length;\nexports.count = () => 0;\n",
      "throws.js": "",
      "test/module.test.js": `${NODE_HEADER} import "../fresh.js"; test("m", () => {}); «import-only: fresh.js»`,
      "test/name.test.js": `${NODE_HEADER} import { twice } from "../lib.js"; test("n", () => {}); «import-only: twice»`,
      "test/typo.test.js": `${NODE_HEADER} import "../typo.js"; test("t", () => {}); «red»`,
      "test/throws.test.js": `${NODE_HEADER} import "../throws.js"; test("t", () => {}); «red»`,
      "test/required.test.cjs": `const test = require("node:test"); require("../fresh-too.cjs"); test("r", () => {}); «import-only»`,
      "test/inside.test.js": `
        ${HEADER} import old from "../old.cjs";
        test("dynamic", () => import("../fresh.js")); «import-only»
        test("added member", () => old.count()); «import-only: count»
        test("the bug itself", () => old.size([])); «red»
        test("prints a trace", () => { console.error("Error: Cannot find module '../fresh.js'"); assert.equal(lib.half(2), 1); }); «red»
        test("quotes one", () => assert.equal(lib.half(2), 1, "Cannot find module '../fresh.js'")); «red»
      `,
    },
  );
  expectVerdicts(repo);
});

test("a test that hangs or ends the process does not decide the others' verdicts", () => {
  // From Node 24 on, the runner waits for such a promise.
  const unsettled = parseInt(process.versions.node) < 24 ? "red" : "n/a: timed out";
  const repo = changedRepo(
    { ...BROKEN, "hygiene.yaml": "verify-red: { timeout: 5 }\n" },
    {
      ...FIXED,
      "test/a.test.js": `
        ${HEADER}
        test("exits", () => lib.twice ?? process.exit(3)); «red»
        test("spins", () => { while (!lib.twice); }); «n/a: timed out without the change»
        test("idle", () => {}); «unexpected pass»
      `,
      "test/b.test.js": `
        ${HEADER}
        test("never settles", () => new Promise((done) => lib.twice && done())); «${unsettled}»
        test("idle", () => {}); «unexpected pass»
      `,
    },
  );
  expectVerdicts(repo);
});

test("the loader and variables of the package's test script are kept", () => {
  const script = "MODE='a b' node --import tsx --test --test-reporter spec test/*.test.ts";
  const repo = changedRepo(
    {
      "app/package.json": JSON.stringify({ type: "module", scripts: { test: script } }),
      "app/lib.ts": "export const n: number = 1;",
    },
    {
      "app/lib.ts": "export const n: number = 2;",
      "app/test/a.test.ts": `
        ${NODE_HEADER} import { n } from "../lib.js";
        test("typed", () => assert.deepEqual([n as number, process.env.MODE, process.cwd().slice(-4)], [2, "a b", "/app"])); «red»
      `,
    },
  );
  repo.write({ "node_modules/tsx": { symlink: fs.realpathSync(path.join(PROJECT, "node_modules/tsx")) } });
  expectVerdicts(repo);
});

test("config sets the build, the command and the test side", () => {
  const config =
    "verify-red:\n  build: mkdir out && cp lib.js out\n  command: MODE=x node --test\n  test-side: [proofs/**]\n";
  const repo = changedRepo(
    { ...BROKEN, "hygiene.yaml": config, ".gitignore": "out\n" },
    {
      ...FIXED,
      "proofs/data.js": "export default 4;",
      "proofs/a.js": `
        ${NODE_HEADER} import { half } from "../out/lib.js"; import four from "./data.js";
        test("built", () => assert.deepEqual([half(four), process.env.MODE], [2, "x"])); «red»
      `,
    },
  );
  expectVerdicts(repo);

  repo.write({ "hygiene.yaml": config.replace("mkdir out", "echo no compiler; false") });
  const { code, stderr } = verifyRed(repo);
  assert.equal(code, 2);
  assert.match(stderr, /without the change, the build .* failed \(exit code 1\)\n {2}no compiler/);
});

test("a run with the change that collects nothing is exit 2, with the runner's last lines", () => {
  const repo = changedRepo(BROKEN, { "test/a.test.js": `${NODE_HEADER} import "left-out"; test("a", () => {});` });
  const { code, stderr } = verifyRed(repo, ["--evidence", "../e.json"]);
  assert.equal(code, 2);
  assert.match(stderr, /collected none of the new or edited tests[^]*last lines of `node --test`[^]*left-out/);
  assert.equal(JSON.parse(repo.read("../e.json")).verify_red, null);
});

test("an old test is not run, though a new one shares its name or has a computed one", () => {
  const old = (call) => `${call}, () => {\n writeFileSync(process.env.TRACE, "");\n})`;
  const olds = `${HEADER}\ndescribe("A", () => ${old('it("same"')})\ndescribe("same", () => ${old('it("inner"')})\n`;
  const repo = changedRepo(
    { ...BROKEN, "test/a.test.js": olds, "test/b.test.js": olds },
    {
      ...FIXED,
      "test/a.test.js": `${olds}describe("B", () => it("same", () => assert.equal(lib.half(2), 1))); «red»`,
      "test/b.test.js": `${olds}for (const name of ["x", "y"]) test(name, () => {}); «unexpected pass»`,
    },
  );
  const { output, preExisting } = expectVerdicts(repo, [], { env: { TRACE: path.join(repo.base, "trace") } });
  assert.equal(preExisting, 4);
  assert.ok(!repo.exists("../trace"), output);
});

test("the build that the test script runs first is run in each tree, and a lint is not", () => {
  // Like a compiler that checks the tests' types, it fails on a test that uses a name which is not there.
  const build = "{ ! grep -rq twice test || grep -q twice lib.js; } && mkdir out && cp lib.js out";
  const scripts = { build, lint: "false", pretest: "npm run lint", test: "npm run build && node --test" };
  const repo = changedRepo(
    { ...BROKEN, "package.json": JSON.stringify({ type: "module", scripts }), ".gitignore": "out\n" },
    {
      ...FIXED,
      "test/a.test.js": `
        ${NODE_HEADER} import * as lib from "../out/lib.js";
        test("halves", () => assert.equal(lib.half(2), 1)); «red»
        test("doubles", () => lib.twice(2)); «import-only»
        test("idle", () => {}); «unexpected pass»
      `,
    },
  );
  expectVerdicts(repo);
  assert.ok(!repo.exists("out"));
});

test("--per-hunk lists the hunks that no test notices", () => {
  const lib = (a, note, b, last) =>
    `export const a = ${a};\n\n// ${note}\n\nexport const b = ${b};\n\n${last}export const c = 0;\n`;
  const repo = changedRepo(
    { "package.json": ESM_PACKAGE, "lib.js": lib(1, "old", 1, "void 0;\n"), "gone.txt": "a\n", "README.md": "" },
    {
      "lib.js": lib(2, "new", 2, ""),
      "gone.txt": null,
      "needed.js": "export {};\n",
      "README.md": "More.\n",
      "test/a.test.js": `${HEADER} import "../needed.js"; test("a", () => assert.equal(lib.a, 2));`,
    },
  );
  const { code, stdout } = verifyRed(repo, ["--per-hunk", "--strict"]);
  assert.equal(code, 1);
  const [headline, , , ...rows] = stdout.slice(stdout.indexOf("per-hunk:")).trim().split("\n");
  assert.equal(headline, "per-hunk: the tests notice 2 of 6 hunks");
  assert.deepEqual(
    rows.map((row) => row.trim().split(/ {2,}/)),
    [
      ["gone.txt", "no test notices it", "(the file is deleted)"],
      ["lib.js:5", "no test notices it", "+ export const b = 2;"],
      ["lib.js:6", "no test notices it", "- void 0;"],
      ["lib.js:3", "only comments or layout", "+ // new"],
    ],
  );
});
