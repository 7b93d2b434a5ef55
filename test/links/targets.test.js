import assert from "node:assert/strict";
import { test } from "node:test";
import { expectFindings } from "../support/expect.js";
import { createRepo } from "../support/sandbox.js";

test("every form of link is read, and front matter, code and comments are not", () => {
  expectFindings("links", {
    "README.md": `
      ---
      image: "[a](front.md)"
      ---
      [inline](a.md "title") «error a.md»
      ![image](<b c.png>) «error b c.png»
      [![badge](c.svg)](https://example.com) «error c.svg»
      <a href="d.md">tag</a> <img src='e.png'> «error d.md» «error e.png»
      [used][ref] \`[span](span.md)\` \\[escaped](escaped.md) <!-- [comment](comment.md) -->
      [web](https://example.com/x.md) [mail](mailto:a@example.com) [host](//example.com/x.md)

      [ref]: f.md «error f.md»

      | Cell |
      | --- |
      | [cell](g.md) | «error g.md»

      > - [nested
      >   text](h.md) «error h.md»

      \`\`\`md
      [fenced](fenced.md)
      \`\`\`

          [indented](indented.md)`,
  });
});

test("a target must be tracked, in its exact case", () => {
  const { report } = expectFindings(
    "links",
    {
      ".gitignore": "/site/\n",
      "docs/guide.md": `
        [folder](../src/) [root](/src/main.js) [encoded](two%20words.md) [query](../src/main.js?raw=1) [up](..)
        [case](Guide.md) «error Letter case counts»
        [moved](main.js) «error did you mean ../src/main.js»
        [new](draft.md) «error git add docs/draft.md»
        [through a file](guide.md/more.md) «error missing-file»
        [host](www.example.com) «error start it with https://»
        [built](../site/index.html) [forge](../../../issues)`,
      "docs/two words.md": "",
      "src/main.js": "",
    },
    { untracked: { "docs/draft.md": "" } },
  );
  assert.equal(report.checks[0].notChecked, 2);
});

test("a link leads through a symlink, and into a submodule unchecked", () => {
  const repo = createRepo({
    "README.md": "[a](latest/a.md#top-level) [b](latest/b.md) [c](loop) [d](vendor-lib/README.md)\n",
    "v2/a.md": "# Top level\n",
    latest: { symlink: "v2" },
    loop: { symlink: "loop" },
  });
  repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.git("rev-parse", "HEAD")},vendor-lib`);
  const { findings, checks } = repo.report(["links", "--staged"]);
  assert.deepEqual(
    findings.map(({ subject }) => subject),
    ["latest/b.md", "loop"],
  );
  assert.equal(checks[0].notChecked, 1);
});

test("a line fragment past the end of its file is a warning", () => {
  expectFindings("links", {
    "README.md": "[a](a.js#L2) [b](a.js#L1-L2)\n[c](a.js#L2-L3) «warning only 2 lines»",
    "a.js": "one\ntwo\n",
  });
});

test("fixtures and templates are no documentation, but a test folder's README is", () => {
  const { report } = expectFindings("links", {
    "test/fixtures/broken.md": "[a](gone.md)",
    "templates/app/README.md": "[a](gone.md)",
    "test/README.md": "[a](gone.md) «error gone.md»",
  });
  assert.match(report.checks[0].note, /2 fixtures and templates left out/);
});

test("a link breaks when its target changes, although its own page is cached", () => {
  const repo = createRepo({ "README.md": "[a](a.md#one)\n", "a.md": "# One\n" });
  assert.equal(repo.report(["links"]).code, 0);
  repo.write({ "a.md": "# Two\n" });
  assert.equal(repo.report(["links"]).findings[0].rule, "links/missing-anchor");
});

test("Markdown that would stall the parser is a warning, and the other pages are checked", () => {
  expectFindings("links", {
    "brackets.md": `${"[".repeat(50_000)}a${"](a.md)".repeat(50_000)} «warning brackets are nested»`,
    "quotes.md": `${"> - ".repeat(5000)}<a href="a.md">*a*</a> «warning quotes or lists are nested»`,
    "README.md": "[a](gone.md) «error gone.md»",
  });
});
