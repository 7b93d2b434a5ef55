import { test } from "node:test";
import { expectFindings } from "../support/expect.js";

test("an anchor is a heading, a repeat of one, or an HTML id or name", () => {
  expectFindings("links", {
    "README.md": `
      # Set \`up\` *now*!
      ## Usage
      ## Usage
      Größe
      -----
      <a id="by-id"></a> <a name="by-name"></a>

      \`\`\`
      # Fenced
      \`\`\`
      [a](#set-up-now) [b](#usage-1) [c](#gr%C3%B6%C3%9Fe) [d](#by-id) [e](#by-name) [f](#top) [g](#) [h](#Usage)
      [third](#usage-2) «error #usage-2»
      [code](#fenced) «error #fenced»
      [slip](#setup-now) «error did you mean #set-up-now»
      [folder](pkg#api)
      [folder](pkg#apis) «error pkg/README.md has no heading»`,
    "pkg/README.md": "## API",
  });
});

test("each renderer makes its own slugs", () => {
  const page = (live, dead) =>
    `# 1. Foo.bar & Café\n\n# Again\n\n# Again\n\n${live.map((id) => `[a](#${id})`).join(" ")}\n[b](#${dead}) «error»\n`;
  expectFindings("links", {
    "plain/a.md": page(["1-foobar--café", "again-1"], "1-foo-bar-cafe"),
    "m/mkdocs.yml": "site_name: M\n",
    "m/docs/a.md": page(["1-foobar-cafe", "again_1"], "again-1"),
    "v/.vitepress/config.ts": "export default {};\n",
    "v/a.md": page(["_1-foo-bar-cafe", "again-1"], "1-foobar--café"),
    "b/book.toml": "[book]\n",
    "b/src/a.md": page(["1-foobar--café", "again-1"], "1-foobar-cafe"),
    "d/docusaurus.config.js": "export default {};\n",
    "d/docs/a.md": page(["1-foobar--café", "again-1"], "1-foobar-cafe"),
    "h/hugo.toml": 'baseURL = "https://example.com/"\n',
    "h/content/a.md": page(["1-foobar--café", "again-1"], "again_1"),
  });
});

test("{#id} names a heading only where the renderer reads it", () => {
  const [heading, link] = ["# Title {#own}\n\n", "[a](#own)"];
  expectFindings("links", {
    "plain.md": `${heading}${link} «error»`,
    "bare/mkdocs.yml": "site_name: M\n",
    "bare/docs/a.md": `${heading}${link} «error»`,
    "attr/mkdocs.yml": "site_name: M\nmarkdown_extensions: [attr_list]\n",
    "attr/docs/a.md": heading + link,
    "v/.vitepress/config.ts": "export default {};\n",
    "v/a.md": `${heading}${link}\n[b](#title) «error»`,
  });
});

test("a page has the headings of what it includes", () => {
  expectFindings("links", {
    "docs/.vitepress/config.ts": "export default {};\n",
    "docs/index.md": "<!--@include: ./part.md-->\n\n[a](#inside)\n[b](#outside) «error»",
    "docs/part.md": "## Inside",
  });
});
