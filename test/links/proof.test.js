import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { expectFindings } from "../support/expect.js";

const expectLinks = (files) => expectFindings("links", files).report;
const pagesOf = (count, entryOf) => Object.fromEntries(Array.from({ length: count }, (_, n) => entryOf(n)));

test("a page is GitHub's only if nothing suggests otherwise", () => {
  const links = (sign) =>
    `[a](b) [b](b.md#hot-water)\n[c](b.md#milk) «warning ${sign}»\n[d](gone) «warning ${sign}»\n[e](gone.md) «error»`;
  expectLinks({
    "matter/a.md": `---\ntitle: A\n---\n${links("front matter")}`,
    "matter/b.md": "---\ntitle: B\n---\n# Hot.water",
    "listed/menu.yml": "- page: a\n- page: b\n",
    "listed/a.md": links("a data file"),
    "listed/b.md": "# Hot.water",
    "hugo/a.md": '[a]({{< relref "b#hot" >}})\n[b]({{< relref "b#cold" >}}) «warning written for Hugo»',
    "hugo/b.md": "# Hot",
    "plain/a.md": "[a](b) «error»\n[b](b.md#hot-water) «error»",
    "plain/b.md": "# Hot.water",
  });
});

test("where the repository links to its pages on the web, what another renderer could explain is a warning", () => {
  const pages = (folder, mark) => ({
    [`${folder}/intro.md`]: `
      [a](${folder}-env.md#kiln-home) «${mark}»
      [b](${folder}-deep.md) «${mark}»
      [c](${folder}-env.md#elsewhere) «error»
      [d](gone.md) «error»`,
    [`${folder}/${folder}-env.md`]: "# KILN_HOME",
    [`${folder}/more/${folder}-deep.md`]: "",
  });
  const addresses = (root, folder) =>
    ["intro", `${folder}-env`, `${folder}-deep`].map((name) => `<${root}/${name}.html>`).join("\n");
  expectLinks({
    "README.md": `${addresses("https://kiln.example", "guides")}\n${addresses("https://github.com/a/b/wiki", "notes")}`,
    ...pages("guides", "warning published on kiln.example"),
    ...pages("notes", "error"),
  });
});

test("a tool that finds files by name lowers only the links that name a file of the tree", () => {
  const page = (sign) => `[a](deep.md) «warning ${sign}»\n[b](../deep.md) «error»\n[c](gone.md) «error»`;
  expectLinks({
    "mix.exs": 'extras: Path.wildcard("guides/**/*.md")',
    "guides/start/a.md": page("mix.exs may build"),
    "Sources/Kiln.docc/a.md": page("by their names"),
    "vault/.obsidian/app.json": "{}",
    "vault/a.md": page("by their names"),
    "notes/a.md": "[a](deep.md) «error»",
    "guides/more/deep.md": "",
  });
});

test("a rooted address into no folder of the tree, or on a page that a script copies, is meant for a site", () => {
  expectLinks({
    "README.md":
      "[a](/manual/start/) «warning address of a site»\n[b](/manual/start.md) «error»\n[c](/core/gone) «error»",
    "core/README.md": "[a](/core/recipes/) «warning deploy.sh takes»\n[b](gone.md) «error»\n[c](`Kiln.Fire`) «warning»",
    "deploy.sh": "#!/bin/sh\ncp core/README.md site/core.md\n",
  });
});

test("a page that a command writes, or another generator's folder, may be on the built site", () => {
  expectLinks({
    "mkdocs.yml": "site_name: M\n",
    Makefile: "site:\n\tcp CHANGELOG.md docs/news.md\n",
    "CHANGELOG.md": "[a](docs/news.md) «error»",
    "tools/usage.js": 'writeFileSync("docs/usage.md", help);',
    "docs/index.md": `
      [a](news.md) «warning a command writes docs/news.md»
      [u](usage.md) «warning tools/usage.js may write it»
      [b](javadoc/index.html) «warning another tool»
      [c](javadoc/gone.md) «error»`,
  });
});

test("a site that may be built by Zensical starts an address at the page's file", () => {
  const site = (mark) => ({ "mkdocs.yml": "site_name: M\n", "docs/a.md": `[b](./b#top)${mark}`, "docs/b.md": "" });
  expectLinks(site(" «error»"));
  expectLinks({ ...site(""), "pyproject.toml": '[dependency-groups]\ndocs = ["zensical"]\n' });
});

test("rewrites that a function makes leave a VitePress page's address open", () => {
  expectLinks({
    ".vitepress/config.ts": 'export default { rewrites: (id) => id.replace(/README/, "index") };',
    "a.md": "[a](/clays/)\n[b](/gone/) «warning computed»",
    "clays/README.md": "",
  });
});

test("a page outside the docs that is named as a sample has no certain fault", () => {
  expectLinks({
    "src/markdown_sample.md": "[a](b.md) «warning a sample»",
    "docs/first-sample.md": "[a](b.md) «error»",
  });
});

test("Jekyll's baseurl may bring the slash that a link lacks", () => {
  expectLinks({
    "_config.yml": "baseurl: /\n",
    "guide/a.md": "---\n---\n[a]({{site.baseurl}}guide/b.html)\n[b]({{site.baseurl}}guide/gone.html) «error»",
    "guide/b.md": "---\n---\n",
  });
});

test("a part of a page is judged where it is shown, and with doubt where that is not known", () => {
  const { repo } = expectFindings("links", {
    "mkdocs.yml": "site_name: M\nplugins: [macros]\n",
    "docs/clay/index.md": "{% include 'common/intro.md' %}",
    "docs/clay/firing.md": "",
    "docs/common/intro.md": "[a](firing.md)\n[b](gone.md) «error»",
    "docs/snippets/loose.md": "[a](firing.md) «warning other pages take it in»",
    "rules/heat.md": "[a](firing.md) «error»\n[b](gone.md) «error»\n[c](#gone) «error»",
  });
  fs.symlinkSync("../../rules/heat.md", path.join(repo.root, "docs/clay/heat.md"));
  repo.git("add", "-A");
  const left = repo.report(["links"]).findings.filter((finding) => finding.path === "rules/heat.md");
  assert.deepEqual(
    left.map(({ subject, severity }) => `${severity} ${subject}`),
    ["error gone.md", "error #gone"],
  );
});

test("a reference folder that holds only its index may be filled by the build", () => {
  expectLinks({
    "mkdocs.yml": "site_name: M\n",
    "docs/index.md":
      "[a](cli/fire.md) «warning holds only an index»\n[b](api/gone.md) «error»\n[c](help/gone.md) «error»",
    ...Object.fromEntries(["cli/index", "api/index", "api/kiln", "help/index"].map((page) => [`docs/${page}.md`, ""])),
  });
});

test("Hugo reads hugo.toml before config.yaml, and its modules' folders in any letter case", () => {
  expectLinks({
    "config.yaml": "baseURL: /\n",
    "hugo.toml": 'contentDir = "content/en"\n[[module.imports]]\n[[module.imports.mounts]]\ntarget = "content/Made"\n',
    "content/en/a.md": "[a](/b/) [b](/made/x/)\n[c](/gone/) «error»",
    "content/en/b.md": "",
  });
});

test("what a browser, a hook or a sidebar makes of a link counts", () => {
  expectLinks({
    "m/mkdocs.yml": "site_name: M\n",
    "m/docs/index.md": '<img src="../../a.png">\n<img src="../../gone.png"> «error»',
    "m/docs/a.png": "",
    "h/hugo.toml": "",
    "h/themes/clay/exampleSite/hugo.toml": "",
    "h/themes/clay/exampleSite/content/a.md": "[a](gone)",
    "h/layouts/_markup/render-image.html": "",
    "h/content/a.md": "![icon](stars) «warning render-image.html»\n[a](stars) «error»",
    "d/docusaurus.config.js": "export default { presets: [['classic', { docs: { sidebarPath: where() } }]] };",
    "d/more-sidebars.js": "export default [{ link: { type: 'generated-index', slug: '/clays' } }];",
    "d/docs/a.md": "[a](/docs/clays)\n[b](/docs/gone) «error»",
    "n/docs.json": "{}",
    "n/guide/1.start.md": "[a](imports.md) «warning renderer is not known»\n[b](gone.md) «error»",
    "n/guide/2.imports.md": "",
  });
});

test("a fragment of marks alone leads nowhere on purpose", () => {
  expectLinks({ "README.md": '[KB](## "1000 bytes") [a](#!)\n[b](#1) «error»' });
});

test("a host's rule for all below an address covers that address", () => {
  expectLinks({
    "docs/.vitepress/config.ts": "export default {};",
    "docs/public/_redirects": "/play/* /play/index.html 200\n",
    "docs/index.md": "[a](/play)\n[b](/pl) «error»",
  });
});

test("many undefined names of code, or definitions in one paragraph, are one warning", () => {
  const lines = (line) => Array.from({ length: 5 }, (_, n) => line(n)).join("\n");
  expectLinks({
    "api.md": lines((n) => `See [the kiln][kiln.fire${n}]${n === 0 ? " «warning 5 findings»" : ""}`),
    "lost.md": `Text\n${lines((n) => `[a${n}]: api.md${n === 0 ? " «warning 5 findings»" : ""}`)}`,
  });
});

test("a page that code takes in is not judged as GitHub's", () => {
  expectLinks({
    "src/lib.rs": '#![doc = include_str!("intro.md")]\n#[doc = include_str!("../README.md")]\nmod a {}',
    "src/intro.md":
      "[a](struct@Spout) [b](heat/index.html) [the spout][Spout]\n[c](gone.md) «warning src/lib.rs takes»",
    "README.md": "[a](Spout)\n[b](gone.md) «error»",
    ".github/workflows/greet.yml": "with:\n  body-path: .github/welcome.md\n",
    ".github/welcome.md": "[a](guide.md) «warning greet.yml takes»",
    "skills/tea/SKILL.md": "",
    "skills/tea/notes/a.md": "[a](notes/b.md)\n[b](notes/c.md) «warning an agent reads»",
    "skills/tea/notes/b.md": "",
  });
});

test("a placeholder or a catch-all ignore pattern makes a warning", () => {
  expectLinks({
    ".gitignore": "modules/*/*\n!modules/*/*.*\n",
    "modules/core/index.js": "",
    "README.md": `
      [a](URL) «warning placeholder»
      [b](path/to/file.md) «warning placeholder»
      [c](LICENSE) «error»
      [d](modules/core/spec) «warning may be generated»`,
  });
});

test("a plugin or hook lowers to a warning only what it could explain", () => {
  expectLinks({
    "files/mkdocs.yml": "site_name: M\nhooks: [hook.py]\n",
    "files/hook.py": "def on_files(files): pass",
    "files/docs/index.md": "[a](gone.md) «warning hook.py may supply it»\n[b](#gone) «error»",
    "text/mkdocs.yml": "site_name: M\nhooks: [hook.py]\n",
    "text/hook.py": "def on_page_markdown(markdown): pass",
    "text/docs/index.md": "[a](#gone) «warning hook.py may supply it»",
    "quiet/mkdocs.yml": "site_name: M\nhooks: [hook.py]\n",
    "quiet/hook.py": "def on_serve(server): pass",
    "quiet/docs/index.md": "[a](gone.md) «error»",
    "d/docusaurus.config.js": 'export default { plugins: ["odd"] };',
    "d/docs/a.md": "[a](/docs/gone) «warning plugin odd»\n[b](./gone.md) «error»\n[c](#gone) «error»",
    "s/astro.config.mjs": "export default { integrations: [starlight({ plugins: [starlightBlog()] })] };",
    "s/src/content/docs/a.md": "[a](/blog/) [b](/blog/tags/tea/) [c](/og/a.png)\n[d](/gone/) «error»",
    "s/src/pages/og/[...path].png.ts": "",
    "v/.vitepress/config.ts": "export default {};",
    "v/a.md": "<ApiTable />\n\n[a](#gone) «warning a component»\n[b](b#gone) «error»",
    "v/b.md": "",
  });
});

test("where nearly all links of a kind fail in a folder, that is one warning", () => {
  const { findings } = expectLinks(
    pagesOf(9, (n) => [`manual/${n}.md`, `![a](/img/${n}.png)${n === 0 ? " «warning { manual: other }»" : ""}`]),
  );
  assert.match(findings[0].message, /nearly all rooted links to files in manual fail.*9 findings/);
});

test("many links that one change broke stay errors", () => {
  expectLinks({
    ...pagesOf(9, (n) => [`plain/${n}.md`, `[a](../old/${n}.md) «error»\n[b](../README.md#gone) «error»`]),
    "README.md": "",
    "v/.vitepress/config.ts": "export default {};",
    ...pagesOf(9, (n) => [`v/new/${n}.md`, `[a](/old/${n}) «error»`]),
  });
});

test("one doubt that explains several faults is one warning", () => {
  expectLinks({
    "mkdocs.yml": "site_name: M\nplugins: [odd]\n",
    "docs/index.md":
      "[a](made/a.md) «warning add it to .gitignore»\n[b](made/b.md)\n[c](made/c.md)\n[d](gone.md) «warning»",
  });
});

test("markup that only a site renders is a sign of one, for the subfolders too", () => {
  expectLinks({
    "manual/a.md": "# A {#first}\n\n[a](#first) [b](b#hot)",
    "manual/b.md": "!!! note\n    Hot.\n\n# Hot",
    "manual/more/c.md": "[a](../a#first)\n[b](../b.md#cold) «warning does not render»\n[c](gone.md) «error»",
  });
});

test("a translation that a build may lay over its original can link to the original's pages", () => {
  const matter = "---\ntitle: T\n---\n";
  expectLinks({
    ".gitignore": "docs/api/\n",
    "mkdocs.yml": "site_name: M\n",
    ...pagesOf(3, (n) => [`docs/${n}.md`, ""]),
    "i18n/de/pages/0.md": `${matter}[a](2.md) [b](api/index.md)\n[c](gone.md) «error»`,
    "i18n/de/pages/1.md": matter,
    "plain/fr/0.md": "[a](2.md) «error»",
    "plain/fr/1.md": "",
  });
});

test("a heading that a script of a VitePress site holds may be added to a page", () => {
  expectLinks({
    ".vitepress/config.ts": 'export default { pwa: { srcDir: ".vitepress/" } };',
    ".vitepress/plugins/append.ts": "export const append = (page, types) => `${page}\\n## Type Notes\\n\\n${types}`;",
    "a.md": "[a](#type-notes) «warning append.ts may add»\n[b](#gone) «error»",
  });
});

test("a Markdown processor of an Astro site may turn a file's path into its address", () => {
  expectFindings("links", {
    "astro.config.mjs": "export default { markdown: { processor: own() }, integrations: [starlight({})] };",
    "src/content/docs/a.md": "---\ntitle: A\n---\n[b](./b.md)\n",
    "src/content/docs/b.md": "---\ntitle: B\n---\n",
  });
});

test("an index.html that starts docsify marks a site", () => {
  expectLinks({
    "site/index.html": "<script>window.$docsify = {};</script>",
    "site/docs/a.md": "[a](docs/b.md#hot-water) [b](b)\n[c](b.md#cold) «warning docsify»\n[d](gone) «error»",
    "site/docs/b.md": "# Hot | water",
    "app/index.html": "<p>Hello</p>",
    "app/a.md": "# Hot | water\n\n[a](#hot-water) «error»",
  });
});

test("a fragment that is not meant to lead anywhere is no fault", () => {
  expectLinks({
    "README.md": `
      # License

      <a href="#badge">
        <img src="https://example.com/a.svg">
      </a>

      [![a](https://example.com/a.svg)](#badge) [b](#gh-dark-mode-only)
      [![c](https://example.com/a.svg)](#licence) «error did you mean #license»

      <!-- ALL-CONTRIBUTORS-LIST:START - Do not remove or modify this section -->
      <a href="#ideas-kiln" title="Ideas">?</a>
      <!-- ALL-CONTRIBUTORS-LIST:END -->

      [d](#badge) «error»`,
  });
});

test("a page may be shown elsewhere than where it lies", () => {
  expectLinks({
    "README.md": "![a](/shot.png) «error»",
    "public/shot.png": "",
    "src/notes/one.md": "![a](/shot.png) «warning serves public/shot.png»\n![b](/gone.png) «error»",
    ".kiro/steering/a.md": "[a](.kiro/steering/a.md)\n[b](gone.md) «warning an agent reads»",
    ".github/advice.md": "[a](../tree/HEAD/README.md) «warning for a comment»\n[b](../gone.md) «error»",
    "m/mkdocs.yml": "site_name: M\n",
    "m/docs/a.md": '--8<-- "flags/hot.md"',
    "m/snippets/flags/hot.md": "[a](/a.md)\n[b](/gone.md) «error»",
    "s/astro.config.mjs":
      'export default { integrations: [starlight({ sidebar: [{ link: "https://example.com/api" }] })] };',
    "s/src/content/docs/a.md": '::include{file="../help.md.snap"}\n\n[a](#boil)\n[b](/api) «warning serve it apart»',
  });
});

test("a site that we do not know may have aliases, and versions that hold only what changed", () => {
  expectLinks({
    "content/_index.md": "",
    "content/tea/_index.md": "[a](@/tea/green.md)\n[b](@/tea/gone.md) «warning»",
    "content/tea/green.md": "",
    "website/siteConfig.js": "",
    "website/versioned_docs/version-1/a.md": "",
    "website/versioned_docs/version-2/b.md": "[a](a.md) [b](a.html)\n[c](gone.md) «error»",
  });
});

test("a symlink can publish a page", () => {
  expectLinks({
    "_config.yml": "url: https://example.com\n",
    "tea.md": "[a](/2020/01/02/green.html)\n[b](/2020/01/02/gone.html) «error»",
    "_posts/2020-01-02-green.md": { symlink: "../tea.md" },
  });
});

test("a site's folder may be a constant, and one that is computed leaves every address in doubt", () => {
  const site = (config, mark) => ({
    "site/.vitepress/config.js": `const srcDir = "src";\nexport default { ${config} };`,
    "site/src/index.md": `[a](/guide)\n[b](/gone) «${mark}»\n[c](/guide#gone) «error»`,
    "site/src/guide.md": "# Guide",
  });
  expectLinks(site("srcDir", "error site/src/gone.md"));
  expectLinks(site("srcDir: srcDir, title: 'Kiln'", "error site/src/gone.md"));
  expectLinks(site("srcDir: here('../src')", "warning the site's srcDir is computed"));
});

test("a part that is imported through an alias is judged where it is shown", () => {
  expectLinks({
    "astro.config.mjs": "export default { integrations: [starlight()] };",
    "src/content/docs/a.mdx": 'import Part from "@parts/tea/part.mdx";\n\n## Codes\n\n<Part />',
    "src/_parts/tea/part.mdx": "[a](#codes)\n[b](#gone) «error»",
  });
});

test("a Docusaurus bar may name a generated category by its address", () => {
  expectLinks({
    "docusaurus.config.js": `module.exports = { themeConfig: { navbar: { items: [
      { type: "doc", docId: "/category/api" },
      { type: "doc", docId: "gone" }, «error»
    ] } } };`,
    "docs/a.md": "# A",
  });
});

test("a second renderer's theme may give a page ids of its own", () => {
  expectLinks({
    "mix.exs": 'extras: ["pages/a.md"]',
    "pages/a.md": "[a](b.md#content) «warning mix.exs may build»\n[b](b.md#kettle) «error»",
    "pages/b.md": "# B",
  });
});

test("where all of a page's many links with no extension fail, that is one warning", () => {
  const links = (mark) => Array.from({ length: 25 }, (_, n) => `- [a](${n}abc) ${mark(n)}`).join("\n");
  expectLinks({
    "CHANGELOG.md": links((n) => (n === 0 ? "«warning all links with no extension in CHANGELOG.md»" : "")),
  });
  expectLinks({ "README.md": `${links(() => "«error»")}\n- [b](src)`, "src/a.js": "" });
});

test("a renderer that we do not know may keep only the address of a link to a Markdown file", () => {
  expectLinks({
    "docs/a.mdx":
      "[a](setup.mdx) «warning»\n[b](../news/one.md) «warning»\n[c](gone.mdx) «error»\n[d](../news/two.md) «error»",
    "docs/setup/index.mdx": "# Setup",
    "web/pages/news/one.md": "# One",
    "README.md": "[a](docs/setup.mdx) «error»",
  });
});

test("a program that puts page names together may fill an absent folder", () => {
  expectLinks({
    "properdocs.yml": "site_name: Kiln",
    "docs/index.md":
      "[a](releases/v1.md) «warning tools/notes.py may write it»\n[b](guide/v1.md) «error»\n[c](tea/v1.md) «error»",
    "docs/guide/a.md": "# A",
    "tools/notes.py": 'write(f"releases/{tag}.md")\nwrite(f"guide/{tag}.md")',
  });
});

test("with no trailing slash, a Docusaurus index page's links start beside its folder", () => {
  const site = (setting, mark) => ({
    "docusaurus.config.js": `module.exports = { ${setting} };`,
    "docs/tea/index.md": `<a href="./kettle">a</a> ${mark}`,
    "docs/kettle.md": "# Kettle",
  });
  expectLinks(site("trailingSlash: false", ""));
  expectLinks(site("", "«error»"));
});

test("a file that a workflow uploads is made, and a benchmark's input is no documentation", () => {
  expectLinks({
    "mkdocs.yml": "site_name: Kiln",
    "docs/index.md": "![a](chart.svg) «warning a command writes»\n![b](gone.svg) «error»",
    "docs/bench/old/a.md": "[a](gone.md) «error»",
    ".github/workflows/ci.yml":
      "on: push\njobs:\n  a:\n    steps:\n      - uses: actions/upload-artifact@v4\n        with:\n          path: docs/chart.svg",
    "bench/parse/input.md": "[a](gone.md)",
    "bench/parse/README.md": "[a](gone.md) «error»",
  });
});

test("a conf.py that sets its own globals may turn on any extension", () => {
  const site = (conf, mark) => ({
    "docs/conf.py": `project = "a"\n${conf}`,
    "docs/index.rst": `:doc:\`gone\` «${mark}»`,
  });
  expectLinks(site("globals()[name] = value", "warning"));
  expectLinks(site("", "error"));
});

test("what a VitePress config excuses, opens elsewhere, passes to code or leaves to a shared config is no error", () => {
  expectLinks({
    "docs/.vitepress/config.js": `const under = (items) => items.map((item) => ({ link: "/guide" + item.link }));
      export default { ignoreDeadLinks: ["/play"], themeConfig: { sidebar: under([{ link: "/a" }]), nav: [
        { link: "/v1/", target: "_self" }, «warning another program»
        { link: "/gone" }, «error»
      ] } };`,
    "docs/index.md": "[a](/play)\n[b](/lost) «error»",
    "docs/guide/a.md": "# A",
  });
  expectLinks({
    "site/.vitepress/config.js": "export default { extends: shared };",
    "site/src/index.md": "[a](/a)\n[b](/gone) «error»",
    "site/src/a.md": "# A",
  });
});

test("a site's own loader or build script may supply a page", () => {
  const site = {
    "astro.config.mjs": "export default { integrations: [starlight()] };",
    "src/content/docs/index.md": "# A",
  };
  expectLinks({
    ...site,
    "src/content.config.ts": `export const collections = { docs: define({ loader: glob({ base: "../docs" }) }) };`,
    "src/content/docs/a.md": "[a](/guide/) «warning a loader of its own»",
  });
  expectLinks({
    ...site,
    "scripts/sync.mjs": `for (const name of ["news"]) writeFile(name + ".md", text);\nmkdir("../src/content/docs/cli");`,
    "src/tool.js": `for (const name of ["gone"]) writeFile(name + ".md", text);`,
    "src/content/docs/a.md":
      "[a](/news/) «warning scripts/sync.mjs»\n[b](/cli/run/) «warning sync.mjs»\n[c](/gone/) «error»",
  });
});

test("a manual's parts, a README's template and a page's address on GitHub are no errors", () => {
  expectLinks({
    "docs/includes/links.md": "[a]: /img/logo.svg «warning other pages take it in»",
    "docs/a.md": "[a](/b) «warning address of a site's page»\n[b](/gone) «error»",
    "docs/b.md": "# B",
    "README.tpl.md": "[a](#generated)",
  });
});

test("a program's own texts, a changelog's parts and another forge's slugs make warnings", () => {
  expectLinks({
    "public/help.md": "[a](/settings) «warning a program may show»\n[b](#/home)\n[c](gone.md) «error»",
    "public/README.md": "[a](/settings) «error»",
    "prompts/cite.md": "[a](src/a.ts) «warning a program may show»",
    ".changeset/a.md": "[a](README.md) «warning other pages take it in»",
    ".gitlab-ci.yml": "",
    "README.md": "# A & B\n\n[a](#a-b) «warning a forge with slugs of its own»\n[b](#kettle) «error»",
  });
});

test("a build that names an absent folder may put it on the site", () => {
  expectLinks({
    "docs/.vitepress/config.js": "export default {};",
    "docs/index.md": "[a](/graph/) «warning Makefile names its folder»\n[b](/tools/gone) «error»\n[c](/gone) «error»",
    Makefile: "site:\n\tdraw --to=out/graph tools/a.js",
    "tools/a.js": "",
  });
});

test("approved output of tests is no documentation, and a program's own approvals are", () => {
  expectLinks({ "spec/approvals/a.md": "[a](gone.md)", "approvals/a.md": "[a](gone.md) «error»" });
});

test("a computed folder leaves the addresses of Docusaurus, Astro and Eleventy in doubt", () => {
  const sites = [
    ["docusaurus.config.js", "staticDirectories: folders()", "docs/a.md", "/docs/gone"],
    ["astro.config.mjs", "publicDir: folder()", "src/pages/a.md", "/gone"],
    ["eleventy.config.js", "dir: folders()", "a.md", "/gone/"],
  ];
  for (const [config, setting, page, url] of sites) {
    expectLinks({ [config]: `export default { ${setting} };`, [page]: `[a](${url}) «warning is computed»` });
    expectLinks({ [config]: "export default {};", [page]: `[a](${url}) «error»` });
  }
});
