import { groupBy } from "../../../model/collections.js";
import { folderOf, isWithin } from "../../../model/paths.js";
import type { Tree } from "../../../model/tree.js";
import { confReader } from "../../../readers/docs/sphinx/conf.js";

/** These add no page and no label. */
const QUIET_EXTENSION = new RegExp(
  `^(?:${[
    String.raw`sphinx\.ext\.(?!apidoc).*|myst[-_](?:parser|nb).*|recommonmark|m2r2?|sphinx_mdinclude|nbsphinx.*|numpydoc.*`,
    String.raw`.*(?:theme|lexer|pygments|highlight|typehints|spelling|changelog|towncrier|opengraph|sitemap|copybutton).*`,
    String.raw`.*(?:tabs|converter|mermaid|plantuml|issues?|favicon|notfound|hoverxref|analytics|jquery|katex|youtube).*`,
    String.raw`sphinx[-_](?:gallery\.load_style|design|panels|togglebutton|removed_in|prompt|codeautolink|paramlinks|tippy|reredirects|llms?_txt|click|last_updated_by_git|substitution_extensions|search|external_toc|markdown_builder|markdown_tables)(?:\..*)?`,
    String.raw`sphinxcontrib[._](?:trio|programoutput|httpdomain|bibtex|video|asyncio|log_cabinet|autodoc_pydantic)`,
    String.raw`sphinxext\.rediraffe|matplotlib\.sphinxext\..*|IPython\..*|jupyter_sphinx|alabaster|furo|sphinxemoji.*|rst\.linker|jaraco\..*`,
  ].join("|")})$`,
);
const WRITES_FILES =
  /\bopen\([^\n]{0,200}["'][wax]\+?[bt]?["']|\.write_(?:text|bytes)\(|\b(?:copy(?:file|tree|2)|symlink(?:_to)?|urlretrieve|system|check_call|Popen)\(|\bshutil\.(?:copy|move)|\bsubprocess\.(?:run|call)\(|apidoc|builder-inited/;
const ADDS_LABELS =
  /source-read|missing-reference|["']labels["']|\.(?:anon)?labels\b|\.\. _|nodes\.target|note_explicit_target|note_hyperlink_target/;
const TAKES_IN_SETTINGS = /^[ \t]*(?:from \S+ import \*|exec\(|globals\(\)(?:\.update\(|\[))/m;

/** What a conf.py says, as far as that shows without running it. */
export interface Conf {
  /** The strings that a setting is given. */
  values(setting: string): string[];
  isSet(setting: string): boolean;
  isComputed(setting: string): boolean;
  /** Whether an extension is on, or may be. */
  mayUse(extension: RegExp): boolean;
  /** What may add pages and labels, named as in "the Sphinx extension x". */
  addsPages: string[];
  addsLabels: string[];
  /** How the labels start that those scripts compute, as `api-` for `f"api-{name}"`. */
  labelPrefixes: string[];
  /** The config and the extensions that are in the tree. */
  scripts: string[];
}

function sourceOf(tree: Tree, home: string, extension: string): string | undefined {
  const module = `/${extension.replaceAll(".", "/")}`;
  const fitting = tree.paths.filter((path) => `/${path}`.replace(/(?:\/__init__)?\.py$/, "\0").endsWith(`${module}\0`));
  return fitting.find((path) => isWithin(home, path)) ?? fitting.find((path) => isWithin(folderOf(home), path));
}

export async function readConf(tree: Tree, home: string, path: string | undefined): Promise<Conf> {
  const assignments = path === undefined ? [] : ((await tree.read(confReader, [path])).get(path) ?? []);
  const byName = groupBy(assignments, ({ name }) => name);
  const values = (setting: string) => byName.get(setting)?.flatMap((one) => one.values) ?? [];
  const text = path === undefined ? undefined : await tree.text(path);
  const isOpen = text === undefined || TAKES_IN_SETTINGS.test(text);
  const isComputed = (setting: string) => byName.get(setting)?.some((one) => one.isComputed) ?? isOpen;
  const hasMore = isOpen || isComputed("extensions");

  const extensions = values("extensions");
  const others = hasMore ? ["an extension that conf.py does not list"] : [];
  const [addsPages, addsLabels, scripts] = [[...others], [...others], path === undefined ? [] : [path]];
  for (const name of extensions.filter((extension) => !QUIET_EXTENSION.test(extension))) {
    const source = sourceOf(tree, home, name);
    if (source !== undefined) scripts.push(source);
    else for (const list of [addsPages, addsLabels]) list.push(`the Sphinx extension ${name}`);
  }
  const labelPrefixes: string[] = [];
  for (const script of scripts) {
    const code = ((await tree.text(script)) ?? "").replace(/^[ \t]*#.*/gm, "");
    if (WRITES_FILES.test(code)) addsPages.push(script);
    if (!ADDS_LABELS.test(code.replace(/\.\. _[^\n:]{1,200}: \S/g, ""))) continue;
    addsLabels.unshift(script);
    labelPrefixes.push(...(code.match(/(?<=["'(]|\.\. _`?)[a-z][\w:.-]{2,80}[-_:](?=\{|%s)/g) ?? []));
  }
  return {
    values,
    isSet: (setting) => byName.has(setting),
    isComputed,
    mayUse: (extension) => hasMore || extensions.some((name) => extension.test(name)),
    addsPages,
    addsLabels,
    labelPrefixes,
    scripts,
  };
}
