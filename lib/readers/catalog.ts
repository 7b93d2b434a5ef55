import { CONFIG_FILE } from "../model/own-files.js";
import { FILE_START } from "../model/position.js";
import type { Reader } from "../model/reader.js";

type Make = (options: never) => Promise<Reader<unknown> | undefined>;

const markdown = () => import("./docs/markdown/readers.js");
const written = () => import("./files/written.js");
const sphinx = () => import("./docs/sphinx/readers.js");

/**
 * The readers that checks apply to whole classes of files. With these, an edited file can be read without running the
 * check. A reader that is not listed only costs time: an edit of a file that it reads runs the check again.
 */
const READERS: Record<string, Make> = {
  marks: async () => (await import("./files/marks.js")).marksReader,
  "data-syntax": async (format: "JSON" | "YAML" | "TOML") => (await import("./files/syntax.js")).SYNTAX_READERS[format],
  "script-usage": async () => (await import("./files/usage.js")).usageReader,
  written: async () => (await written()).writtenReader,
  "page-names": async () => (await written()).pageNameReader,
  "supplied-names": async () => (await written()).suppliedNameReader,
  "used-actions": async () => (await import("./config/used-actions.js")).actionReader,
  "title-words": async () => (await import("./leaks/homes/created.js")).titleReader,
  "toolchain-prose": async () => (await import("./toolchains/prose.js")).proseReader,
  "page-embeds": async () => (await import("./docs/embeds.js")).embedReader,
  "page-mentions": async () => (await import("./docs/mentions.js")).mentionReader,
  "page-mentions-in-prose": async () => (await import("./docs/mentions.js")).proseMentionReader,
  "forge-links": async (repository) => (await import("./docs/forge-links.js")).forgeLinkReader(repository),
  "site-links": async (address) => (await import("./docs/forge-links.js")).siteLinkReader(address),
  "web-pages": async () => (await import("./docs/forge-links.js")).webPageReader,
  "path-names": async (files) => (await import("./leftovers/paths.js")).pathMentionReaders(files).names,
  "markdown-links": async (dialect) => (await markdown()).linkReader(dialect),
  "markdown-anchors": async (dialect) => (await markdown()).anchorReader(dialect),
  "markdown-slips": async (dialect) => (await markdown()).slipReader(dialect),
  "markdown-labels": async () => (await markdown()).labelReader,
  "markdown-markers": async () => (await import("./docs/markdown/markers.js")).markerReader,
  "markdown-includes": async () => (await import("./docs/includes.js")).includeReader,
  "sphinx-outline": async (markup) => (await sphinx()).outlineReader(markup),
  "sphinx-loose-labels": async () => (await sphinx()).looseLabelReader,
  "sphinx-loose-entries": async () => (await sphinx()).looseEntryReader,
  "rst-names": async () => (await sphinx()).targetNameReader,
  "site-front-matter": async () => (await import("./docs/sites/settings.js")).frontMatterReader,
  "front-matter-keys": async () => (await import("./docs/sites/settings.js")).frontMatterKeyReader,
  "site-markup": async () => (await import("./docs/markdown/readers.js")).siteMarkupReader,
  "decision-mentions": async () => (await import("./docs/decisions/readers.js")).mentionReader,
  "task-mentions": async (isPage: boolean) =>
    (await import("./leftovers/tasks.js")).taskMentionReaders[isPage ? "page" : "other"],
  words: async (names) => (await import("./matches.js")).wordReader(names),
  matches: async ([pattern, take]: [string, never]) =>
    (await import("./matches.js")).matchReader(pattern, take, { path: CONFIG_FILE, ...FILE_START }),
};

async function proseFormatReader(id: string): Promise<Reader<unknown> | undefined> {
  const [{ FORMATS }, { formatReader }] = await Promise.all([
    import("./config/formats/index.js"),
    import("./config/references/format.js"),
  ]);
  return FORMATS.map((format) => formatReader(format, "text")).find((reader) => reader.id === id);
}

/** What tells a reader from every other. */
export const readerName = ({ id, options }: Pick<Reader<unknown>, "id" | "options">): string =>
  JSON.stringify([id, options]);

export async function readerNamed(name: string): Promise<Reader<unknown> | undefined> {
  const [id, options] = JSON.parse(name) as [string, never];
  const reader = await (id.startsWith("config ") ? proseFormatReader(id) : READERS[id]?.(options));
  return reader && readerName(reader) === name ? reader : undefined;
}
