import type { Reader } from "../../model/reader.js";
import { mentionsIn } from "./mentions.js";

/** A Markdown file whose text a program takes in. */
export interface Embed {
  path: string;
  isRustdoc: boolean;
}

const TAKES_IN =
  /include_str!|go:embed|read_?(?:File|text|to_string)|\bopen\(|\b(?:import|require)\b|\b(?:cat|cp) |copy_?file|(?:body|notes|message|comment|template|content)[-_]?(?:file|path)|\b(?:template|filename):/i;
const LINE = /^.{0,300}\.mdx?\b.{0,300}$/gm;

export const embedReader: Reader<Embed> = {
  id: "page-embeds",
  linear: true,
  wants: (text) => text.includes(".md"),
  load: () =>
    Promise.resolve((text) =>
      (text.match(LINE) ?? [])
        .filter((line) => TAKES_IN.test(line))
        .flatMap((line) => mentionsIn(line).map((path) => ({ path, isRustdoc: /\bdoc ?= ?include_str!/.test(line) }))),
    ),
};
