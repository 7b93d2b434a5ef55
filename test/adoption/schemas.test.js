import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "yaml";
import { createRepo, PROJECT } from "../support/sandbox.js";

const read = (name) => fs.readFileSync(`${PROJECT}/${name}`, "utf8");

/** Asserts that the schema and the command agree on each text, and that they take just the good ones. */
function assertAgree(name, { good, bad }) {
  const accepts = new Ajv({ strict: false }).compile(JSON.parse(read(`dist/schemas/${name}.json`)));
  const repo = createRepo();
  for (const text of [...good, ...bad]) {
    repo.write({ [`${name}.yaml`]: text });
    const loads = repo.hygiene(name === "hygiene" ? ["secrets"] : ["deps", "--format", "apt"]).code === 0;
    assert.deepEqual(
      { text, schema: accepts(parse(text)), loads },
      { text, schema: loads, loads: good.includes(text) },
    );
  }
}

test("the JSON Schema of hygiene.yaml takes what the command takes", () => {
  assertAgree("hygiene", {
    good: [read("hygiene.yaml"), "# nothing\n", "links: false\nexclude:\n", "exclude: vendor/**\n"],
    bad: [
      "exlude: []\n",
      "require: [link]\n",
      "ignore: [{ check: links, paths: [a] }]\n",
      "seams: { a: { why: b } }\n",
    ],
  });
});

test("the JSON Schema of the manifest takes what the command takes", () => {
  assertAgree("system-dependencies", {
    good: [read("system-dependencies.yaml"), "dependencies: []\n"],
    bad: ["dependencies: [{ why: a }]\n", "dependencies: [{ binary: a, why: b, platforms: [beos] }]\n"],
  });
});
