import type { Reader } from "../../model/reader.js";

const QUOTED_PATH = /["'`](?:\.\/)?([\w.@-]{1,100}(?:\/[\w.@-]{1,100}){0,10}\.[A-Za-z]\w{0,9})["'`]/g;
const WRITES =
  /write|dump|save|copy(?!right)|symlink|["']w[bt+]?["']|\bos\.Create|File::create|\b(?:out|dest)(?:put|ination|_?(?:file|path))/i;
/** A call may be broken over a few lines. */
const REACH = 80;

/** The quoted paths that stand beside a word for writing. */
function writtenFiles(text: string): string[] {
  return [...text.matchAll(QUOTED_PATH)].flatMap(({ 0: quoted, 1: path = "", index }) => {
    const [before, after] = [index, index + quoted.length];
    const around = `${text.slice(Math.max(0, before - REACH), before)} ${text
      .slice(after, after + REACH)
      .split("\n", 1)
      .join()}`;
    return WRITES.test(around) ? path : [];
  });
}

const MAKES_FOLDER = /mkdir|makedirs|ensureDir|create_dir/gi;
const QUOTED_NAME = /(?<=["'`])[\w./-]{2,200}(?=["'`])/g;
/** A path is often named a line or two before it is made. */
const FOLDER_REACH = 160;

/** The quoted paths that stand beside a call that makes a folder. */
const madeFolders = (text: string): string[] =>
  [...text.matchAll(MAKES_FOLDER)].flatMap(
    ({ index }) => text.slice(Math.max(0, index - FOLDER_REACH), index + REACH).match(QUOTED_NAME) ?? [],
  );

const FOLDER_OF_PAGES =
  /(?<![\w.-])([\w-]{1,60})\/[\w.-]{0,40}(?:\$?\{[^{}\n]{0,60}\}|<\w{1,30}>|%[sd])[\w.-]{0,40}\.mdx?\b/g;

/** The names of the folders in which a page's name is put together, as in `news/{day}.md`. */
const filledFolders = (text: string): string[] =>
  text.includes(".md") ? [...text.matchAll(FOLDER_OF_PAGES)].map(([, folder = ""]) => folder) : [];

export interface Written {
  kind: "file" | "folder" | "filled";
  name: string;
}

/** What a program may write. */
export const writtenReader: Reader<Written> = {
  id: "written",
  linear: true,
  wants: (text) => WRITES.test(text) || text.search(MAKES_FOLDER) !== -1,
  load: () =>
    Promise.resolve((text) => {
      const each = (kind: Written["kind"], names: string[]) => [...new Set(names)].map((name) => ({ kind, name }));
      const writes = WRITES.test(text);
      return [
        ...each("folder", madeFolders(text)),
        ...(writes ? [...each("file", writtenFiles(text)), ...each("filled", filledFolders(text))] : []),
      ];
    }),
};

const ADDS_PAGE_EXTENSION = /["'`}]\.mdx?["'`]/;
const MOST_NAMES = 300;

/** The quoted words of a program that writes files and puts `.md` after a name. */
export const pageNameReader: Reader<string> = {
  id: "page-names",
  linear: true,
  wants: (text) => ADDS_PAGE_EXTENSION.test(text) && WRITES.test(text),
  load: () => Promise.resolve((text) => [...new Set(text.match(QUOTED_NAME))].slice(0, MOST_NAMES)),
};

const COMMENT = /^[ \t]{0,99}(?:#|\/\/).*/gm;
const SUPPLIES = /\b(?:clone|download|fetch|unpack|extract|mkdir|provide|supply|place|put|symlink|ln -s|create)\b/i;

/** The file names in those comment lines that speak of bringing a file, as in `# git clone https://host/owner/name`. */
export const suppliedNameReader: Reader<string> = {
  id: "supplied-names",
  linear: true,
  load: () =>
    Promise.resolve((text) =>
      (text.match(COMMENT) ?? [])
        .filter((line) => SUPPLIES.test(line))
        .flatMap((line) => line.match(/[\w.-]{1,100}/g) ?? [])
        .map((name) => name.replace(/\.git$|\.$/, "")),
    ),
};
