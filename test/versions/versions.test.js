import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { isSameVersion, versionInTag } from "../../checks/versions/compare.ts";
import { expectFindings } from "../support/expect.js";
import { assertProperty } from "../support/property.js";
import { assertPushed, assertRefused, pushedRepo } from "../support/remote.js";
import { createRepo } from "../support/sandbox.js";

const config = (...places) =>
  `versions:\n  release:\n    places:\n${places.map((place) => `      - ${place}\n`).join("")}`;

test("every place agrees with the first", () => {
  const { report } = expectFindings("versions", {
    "hygiene.yaml": config(
      "{ file: package.json, key: version }",
      "{ file: [Cargo.toml, crates/*/Cargo.toml], key: package.version }",
      "{ file: Chart.yaml, key: images.0.tag }",
      "{ file: setup.cfg, key: metadata.version }",
      "{ file: VERSION }",
      String.raw`{ file: Makefile, pattern: '^VERSION \?= (.+)$' }`,
      String.raw`{ file: "docs/*.md", pattern: '(tool|kit)@(?<version>[\d.]+\d)' }`,
    ),
    "package.json": '\uFEFF{ "dependencies": { "version": "9" },\r\n  "version": "1.10" }',
    "Cargo.toml": '[package]\nversion = "1.10" # the same',
    "crates/a/Cargo.toml": '[package]\nversion = "1.9" «error 1.10 in package.json:2»',
    "Chart.yaml": "images:\n  - tag: 1.10",
    "setup.cfg": "[metadata]\nversion = 1.1 «error write 1.10»",
    VERSION: "# The release.\nv1.10\n",
    Makefile: "VERSION ?= 1.10\r\nall:\r\n",
    "docs/a.md": "tool@1.10\n\nkit@1.10.1 «error 1.10.1»",
    "docs/b.md": "No version here.",
  });
  assert.equal(report.checks[0].note, "release 1.10 in 9 places");
});

test("a place that matches nothing is an error", () => {
  expectFindings("versions", {
    "hygiene.yaml": config(
      "{ file: package.json, key: version }",
      "{ file: src/version.py } «error did you mean lib/version.py»",
      "{ file: package.json, key: engines.tool } «error lacks the key engines.tool»",
      "{ file: '*/*.py', pattern: 'VERSION = (.+)' } «error lacks a match»",
      "{ file: broken.json, key: version }",
      "{ file: Cargo.toml, key: package.version }",
    ),
    "package.json": '{ "version": "1.0.0" }',
    "lib/version.py": "__version__ = '1.0.0'",
    "broken.json": '{ "version": } «error not valid JSON»',
    "Cargo.toml": "[package]\nversion.workspace = true «error not a text»",
  });
});

test("a wrong place in the config is exit 2, with its line", () => {
  const repo = createRepo({ VERSION: "1\n" });
  for (const place of ["{ file: VERSION, pattern: '(' }", "{ file: VERSION, key: a, pattern: b }", "{ key: a }"]) {
    repo.write({ "hygiene.yaml": config(place) });
    const { code, output } = repo.hygiene(["versions"]);
    assert.equal(code, 2);
    assert.match(output, /hygiene\.yaml:4/);
  }
});

test("a pushed tag of the configured shape agrees with the commit it points at", () => {
  const repo = pushedRepo({
    "hygiene.yaml": `${config("{ file: VERSION }")}    tag: v{version}\n`,
    VERSION: "1.4.0\n",
  });
  repo.commit({ VERSION: "1.5.0\n" });
  repo.git("tag", "--annotate", "--message", "too early", "v1.5.0", "HEAD~");
  assert.match(assertRefused(repo, ["origin", "v1.5.0"]), /v1\.5\.0 points at a commit whose version is 1\.4\.0/);
  repo.git("tag", "--force", "v1.5.0");
  for (const tag of ["v1.4.0", "v1", "vendor-drop", "docs-2.0.0"]) repo.git("tag", tag, "HEAD~");
  assertPushed(repo, ["origin", "main", "--tags"]);
  assertRefused(repo, ["origin", "v1.5.0:refs/tags/v2.0.0"]);
});

test("spellings of one version agree, and different versions never do", () => {
  const version = fc.record({
    numbers: fc.array(fc.nat(11), { minLength: 2, maxLength: 3 }),
    stage: fc.option(fc.tuple(fc.constantFrom(["alpha", "a"], ["beta", "b"], ["rc", "rc"]), fc.nat(2))),
  });
  const npm = ({ numbers, stage }) => numbers.join(".") + (stage ? `-${stage[0][0]}.${stage[1]}` : "");
  const python = ({ numbers, stage }) => numbers.join(".") + (stage ? `${stage[0][1]}${stage[1]}` : "");
  assertProperty(
    fc.property(version, version, fc.constantFrom("v{version}", "@a/b+c@{version}", "{version}-lts"), (a, b, shape) => {
      assert.ok(isSameVersion(`v${npm(a)}`, python(a)));
      assert.equal(isSameVersion(npm(a), python(b)), npm(a) === npm(b));
      assert.equal(isSameVersion(npm(a), python({ ...a, stage: b.stage })), npm(a) === npm({ ...a, stage: b.stage }));
      assert.equal(versionInTag(shape, shape.replace("{version}", npm(a))), npm(a));
    }),
  );
});
