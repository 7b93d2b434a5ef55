import assert from "node:assert/strict";
import { test } from "node:test";
import { FORMATS } from "../../lib/readers/formats/index.ts";
import { recognizer } from "../../lib/readers/references/recognize.ts";
import { expectFindings } from "../support/expect.js";

const readerOf = recognizer(FORMATS);

export const formatOf = (path) => readerOf(path)?.id.replace(/^config | \w+$/g, "");

export const expectStale = (files, options) => expectFindings("stale-config", files, options);

/** Empty files, from names parted by blanks. */
export const empty = (names) => Object.fromEntries(names.split(/\s+/).map((name) => [name, ""]));

/** A package.json that declares some packages. */
export const declaring = (names, rest = {}) =>
  JSON.stringify({ ...rest, devDependencies: Object.fromEntries(names.split(/\s+/).map((name) => [name, "*"])) });

/** The test of one format: the marked findings and no others, at least one of them in a file of that format. */
export function testFormat(name, files) {
  test(`format: ${name}`, () => {
    const { report } = expectStale(files);
    assert.ok(report.findings.some(({ path }) => formatOf(path) === name));
  });
}
