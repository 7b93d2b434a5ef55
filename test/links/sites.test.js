import assert from "node:assert/strict";
import { test } from "node:test";
import { expectFindings } from "../support/expect.js";

const expectLinks = (files) => expectFindings("links", files).report.checks[0];

test("MkDocs: its docs folder, directory URLs, admonitions and redirects", () => {
  const { notChecked } = expectLinks({
    "mkdocs.yml": `
      site_name: Kettle
      docs_dir: manual
      markdown_extensions: [admonition]
      plugins: [search, { redirects: { redirect_maps: { old.md: guide/boil.md } } }]`,
    "manual/index.md": "[a](guide/boil.md#water) [b](guide/boil/) [c](old/)\n[d](guide/pour.md) «error pour.md»",
    "manual/guide/boil.md": `
      # Water
      ![a](../img/k.png) <img src="../../img/k.png">
      <img src="../img/k.png"> «warning does not adjust a path in HTML»
      [b](../../LICENSE) «warning publishes only manual/»

      !!! note

          [c](gone.md) «error gone.md»`,
    "manual/img/k.png": "",
    LICENSE: "",
  });
  assert.equal(notChecked, 1);
});

test("VitePress: addresses with no extension, public files and rewrites", () => {
  expectLinks({
    "docs/.vitepress/config.ts": `export default { rewrites: { "en/:rest*": ":rest*" } };`,
    "docs/en/index.md": `
      [a](/guide/) [b](/guide/boil#water) [c](./guide/boil.html) [d](guide/boil.md) ![e](/logo.svg)
      [f](/guide/pour) «error pour»
      [g](/guide/boil#milk) «error #milk»
      ![h](/icon.svg) «error icon.svg»`,
    "docs/en/guide/index.md": "",
    "docs/en/guide/boil.md": "# Water",
    "docs/public/logo.svg": "",
  });
});

test("Docusaurus: slugs, number prefixes, static files and MDX", () => {
  expectLinks({
    "docusaurus.config.js": `export default { baseUrl: "/", presets: [["classic", { docs: {} }]] };`,
    "docs/intro.mdx": `
      import Tabs from "@theme/Tabs";

      [a](/docs/guide/boil#water) [b](./02-guide/01-boil.md) [c](/docs/tea) ![d](/img/k.png) [e](/about)
      [f](/docs/02-guide/01-boil) «error»
      [g](/docs/brew) «error»
      ![h](/img/gone.png) «error gone.png»

      <Tabs>
          [i](./gone.md) «error gone.md»
      </Tabs>`,
    "docs/02-guide/01-boil.md": "## Water",
    "docs/brew.md": "---\nslug: /tea\n---\n",
    "src/pages/about.tsx": "",
    "static/img/k.png": "",
  });
});

test("mdBook: .html links, README as the index, and chapters that the summary leaves out", () => {
  expectLinks({
    "book.toml": '[book]\nsrc = "text"\n',
    "text/SUMMARY.md": "- [A](a.md)\n- [B](b/README.md)\n- [C](c.md) «error c.md»",
    "text/a.md": `
      [a](b/index.html#two) [b](b/index.md) [c](print.html)
      [d](draft.md) «warning SUMMARY.md does not list it»
      [e](gone.html) «error gone»`,
    "text/b/README.md": "# Two",
    "text/draft.md": "",
  });
});

test("Jekyll: permalinks, collections and Liquid's ways to write a link", () => {
  expectLinks({
    "_config.yml": "url: https://example.com\ncollections: { guides: { output: true } }\n",
    "index.md": `
      [a](/about-us/) [b](/guides/boil.html#water) [c](about.md)
      [d]({{ "/about-us/" | relative_url }}) [e]({% link _guides/boil.md %}) [f](/2024/01/02/hello.html)
      [g](/about/) «error about»
      [h](/guides/boil.html#milk) «error #milk»`,
    "about.md": "---\npermalink: /about-us/\n---\n",
    "_guides/boil.md": "---\n---\n# Water",
    "_posts/2024-01-02-hello.md": "---\n---\n",
  });
});

test("Eleventy: the input folder, and a folder for each page", () => {
  expectLinks({
    "eleventy.config.js": `export default () => ({ dir: { input: "site" } });`,
    "site/guide/boil.md": "[a](/guide/pour/) [b](../pour/#cup) [c](/tea/)\n[d](/guide/stir/) «error stir»",
    "site/guide/pour.md": "# Cup",
    "site/brew.md": "---\npermalink: /tea/\n---\n",
  });
});

test("Hugo: sections, slugs, aliases, bundles and static files", () => {
  expectLinks({
    "hugo.toml": 'baseURL = "https://example.com/"\n',
    "content/guide/boil/index.md": `
      [a](/guide/) [b](../tea/#cup) [c](/old/) ![d](steam.png) ![e](/logo.svg) [f]({{< ref "/guide/brew.md" >}})
      [g](/guide/stir/) «error stir»
      ![h](/icon.svg) «error icon.svg»`,
    "content/guide/boil/steam.png": "",
    "content/guide/brew.md": '+++\nslug = "tea"\naliases = ["/old/"]\n+++\n# Cup',
    "static/logo.svg": "",
  });
});

test("Astro: Starlight's docs, pages and public files", () => {
  expectLinks({
    "astro.config.mjs": `import starlight from "@astrojs/starlight";\nexport default { integrations: [starlight({})] };`,
    "src/content/docs/index.md": `
      [a](/guide/boil/#water) [b](/about/) ![c](/logo.svg) ![d](../../assets/k.png)
      [e](/guide/stir/) «error stir»
      [f](guide/boil.md) «warning does not turn a file's path into its address»`,
    "src/content/docs/guide/boil.md": "## Water",
    "src/pages/about.astro": "",
    "src/assets/k.png": "",
    "public/logo.svg": "",
  });
});

test("what a plugin or a template may generate is not checked", () => {
  const { notChecked } = expectLinks({
    "m/mkdocs.yml": "site_name: M\nplugins: [gen-files]\n",
    "m/docs/index.md": "[a](reference/api.md)",
    "s/mkdocs.yml": "site_name: S\nplugins: [mkdocstrings]\n",
    "s/docs/index.md": "::: kettle.boil\n\n[b](#kettle.boil)",
    "v/.vitepress/config.ts": "export default {};\n",
    "v/index.md": "<ApiTable />\n\n[c](#from-component) [d](/packages/one) [e](/moved)",
    "v/packages/[name].md": "",
    "v/public/_redirects": "/moved /\n",
    "README.md": "[f]({{base}}/x.md)",
  });
  assert.equal(notChecked, 6);
});

test("in a site of an unknown renderer only a link to a Markdown file is judged", () => {
  expectLinks({
    "docs/conf.py": "",
    "docs/index.md": "[a](/api/) [b](boil.md#any)\n[c](gone.md) «error gone.md»",
    "docs/boil.md": "",
  });
});

test("the config can state a folder's renderer, and that folder must exist", () => {
  expectLinks({
    "hygiene.yaml": "links:\n  renderers:\n    handbook: vitepress\n    gone: mkdocs «error missing-folder»\n",
    "handbook/index.md": "[a](/boil)\n[b](/pour) «error pour»",
    "handbook/boil.md": "",
  });
});
