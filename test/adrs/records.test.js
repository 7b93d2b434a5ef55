import assert from "node:assert/strict";
import test from "node:test";
import { expectFindings } from "../support/expect.js";
import { createRepo } from "../support/sandbox.js";

const record = (mark = "") => `# Title ${mark}\n\n**Status:** accepted\n`;
const pair = (folder, first = "0001-a.md", second = "0001-b.md") => ({
  [`${folder}/${first}`]: record("«error shared-number»"),
  [`${folder}/${second}`]: record("«error shared-number»"),
});

test("records are found in the usual folders, and each that shares a number is reported", () => {
  expectFindings("adrs", {
    ...pair("adr"),
    ...pair("docs/ADRs", "ADR-002-a.md", "adr-2-b.md"),
    ...pair("docs/decisions", "0003-a.mdx", "003_b.markdown"),
    ...pair("a/doc/architecture/decisions", "0001-a/README.md", "0001-b.md"),
    ...pair("b/docs/architecture-decisions", "adr001-a.md", "adr001-b.md"),
    ...pair("c/docs/architecture", "adr-001-a.md", "adr-001-b.md"),
    ...pair("d/decision-records", "accepted/0004-a.md", "proposed/0004-b.md"),
    ...pair("e/choices"),
    "e/.adr-dir": "choices\n",
    "diagrams/ADR-0001/README.md": "# Pictures",
    "docs/guide/0001-install.md": "# Install",
    "docs/guide/0001-upgrade.md": "# Upgrade",
  });
});

test("templates, translations, dates and other series share no number", () => {
  const { report } = expectFindings("adrs", {
    "adr/template.md": "# Title",
    "adr/adr-template-short.md": "# Title",
    "adr/0000-template.md": "# Title",
    "adr/NNNN-title.md": "# Title",
    "adr/templates/0001-x.md": "# Title",
    "adr/process.md": "# How we decide",
    "adr/0000-record-decisions.md": record(),
    "adr/0001-use-templates.md": record(),
    "adr/0001-use-templates.zh-CN.md": "# 标题",
    "adr/0001a-amendment.md": record(),
    "adr/API-0001-rest.md": record(),
    "adr/web/0001-react.md": record(),
    "adr/2024-03-01-a.md": record(),
    "adr/2024-03-02-b.md": record(),
    "adr/20240301-c.md": record(),
    "test/fixtures/adr/0001-a.md": "# A",
    "test/fixtures/adr/0001-b.md": "# B",
  });
  assert.equal(report.checks[0].note, "8 records, no index");
});

test("a record that is missing from the index is reported, however the index lists the others", () => {
  const records = (folder) => ({
    [`${folder}/0001-a.md`]: record(),
    [`${folder}/0002-b.md`]: record(),
    [`${folder}/0003-c.md`]: record("«error not-indexed»"),
  });
  const indexes = {
    "list/adr/README.md": "- [A](./0001-a.md#context)\n- [B][b]\n\n<!-- [C](0003-c.md) -->\n\n[b]: 0002-b.md",
    "table/adr/index.md": "| ADR | Title |\n|-|-|\n| 0001 | A |\n| [2](0002-b) | B |",
    "above/README.md": "[1](adr/0001-a.md) and [2](/above/adr/0002-b.md)",
    "beside/adr.md": '<ul><li><a href="adr/0001-a.html">A</a></li><li><a href="adr/0002-b/">B</a></li></ul>',
    "url/adr/0000-index.md":
      "1. [A](https://example.com/blob/main/adr/0001-a.md)\n2. ADR-0002: B\n\n```\n0003-c.md\n```",
    "sphinx/adr/index.rst": "Records\n=======\n\n.. toctree::\n\n   0001-a\n   0002-b\n",
  };
  const folders = Object.keys(indexes).map((path) => `${path.split("/")[0]}/adr`);
  expectFindings("adrs", Object.assign({}, indexes, ...folders.map(records)));
});

test("a page that only mentions a record is no index", () => {
  const { report } = expectFindings("adrs", {
    "docs/README.md": "The queue is explained in [its record](adr/0001-a.md).",
    "docs/adr/README.md": "We keep records because of [the first](0001-a.md). Copy [this](template.md).",
    ...Object.fromEntries([1, 2, 3].map((n) => [`docs/adr/000${n}-a.md`, record()])),
  });
  assert.equal(report.checks[0].note, "3 records, no index");
});

test("the config can name the folders and the index, and report gaps", () => {
  const files = {
    "RFCS.md": "- [A](rfc/0001-a.md)\n",
    "rfc/0001-a.md": record(),
    "rfc/0004-b.md": record("«error 0002 to 0003» «error not-indexed»"),
  };
  const { repo } = expectFindings("adrs", {
    ...files,
    "hygiene.yaml": "adrs: { folders: [rfc], index: RFCS.md, gaps: true }",
  });
  repo.write({ "hygiene.yaml": "adrs: { folders: [rfc] }" });
  assert.deepEqual(repo.report(["adrs"]).findings, []);
  for (const [options, message] of [
    ["{ folders: [gone] }", /hygiene\.yaml:1: no decision record is in gone/],
    ["{ folders: [rfc], index: GONE.md }", /hygiene\.yaml:1: GONE\.md matches no tracked page/],
  ]) {
    repo.write({ "hygiene.yaml": `adrs: ${options}` });
    const { code, output } = repo.hygiene(["adrs"]);
    assert.equal(code, 2);
    assert.match(output, message);
  }
});

test("with no records the check is skipped", () => {
  const { checks } = createRepo({ "docs/architecture/overview.md": "# Overview\n" }).report();
  assert.equal(checks.find(({ id }) => id === "adrs").status, "skipped");
});
