import assert from "node:assert/strict";
import test from "node:test";
import { run } from "repo-hygiene";
import { IGNORE } from "../support/excuse.js";
import { fakeToken } from "../support/fakes.js";
import { places } from "../support/places.js";
import { createRepo } from "../support/sandbox.js";

// run() works in this process, where a hook's variables would point git at the real repository.
for (const name of Object.keys(process.env)) if (name.startsWith("GIT_")) delete process.env[name];

const rules = { found: { severity: "error", summary: "A TODO.", why: "It is forgotten.", mend: "Do it." } };

function checkWith(read) {
  const reader = { id: "todo", load: async () => read };
  return {
    id: "local-todo",
    summary: "forgotten work",
    rules,
    async run(tree) {
      const facts = [...(await tree.read(reader, tree.paths))];
      const draft = { rule: "found", column: 1, subject: "TODO", message: "a TODO" };
      return { findings: facts.flatMap(([path, lines]) => lines.map((line) => ({ ...draft, path, line }))), gaps: [] };
    },
  };
}

const todoLines = (text) => text.split("\n").flatMap((line, index) => (line.includes("TODO") ? [index + 1] : []));

test("run() gives a team's own check the tree, the excuses and the report", async () => {
  const { root } = createRepo({ "a.sh": `TODO # ${IGNORE} local-todo: planned\nTODO\n` });
  const result = await run({ cwd: root, checks: [checkWith(todoLines)] });
  assert.deepEqual([result.exitCode, places(result)], [1, ["a.sh:2 local-todo/found"]]);
  await assert.rejects(run({ cwd: root, checks: ["linsk"] }), /did you mean `links`/);
});

test("a check that throws is errored, and the others still report", async () => {
  const { root } = createRepo({ "a.txt": fakeToken() });
  const broken = { id: "local-broken", summary: "", rules, run: () => Promise.reject(new Error("boom")) };
  const { exitCode, checks } = await run({ cwd: root, checks: ["secrets", broken] });
  assert.equal(exitCode, 2);
  assert.deepEqual(
    checks.map(({ status, reason }) => [status, reason]),
    [
      ["failed", undefined],
      ["errored", "it crashed: boom"],
    ],
  );
});

test("a file past a parser's limit is a warning, and the rest is still checked", async () => {
  const { root } = createRepo({
    "deep.txt": "deep",
    "endless.txt": "endless",
    "huge.txt": "x".repeat(9e6),
    "z.txt": "TODO",
  });
  const read = (text) => {
    while (text === "endless");
    return text === "deep" ? [...read(text)] : todoLines(text);
  };
  const { findings, checks } = await run({ cwd: root, checks: [checkWith(read)] });
  assert.deepEqual(
    findings.map(({ severity, message }) => `${severity}: ${message}`),
    [
      "warning: deep.txt was not checked: it is nested past the parser's limit",
      "warning: endless.txt was not checked: it took longer than the limit of 10 seconds",
      "warning: huge.txt was not checked: it is larger than the limit of 8 MB",
      "error: a TODO",
    ],
  );
  assert.deepEqual([checks[0].files, checks[0].notChecked], [1, 3]);
});
