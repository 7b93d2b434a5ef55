import { entriesOf, itemsOf, nodeAt, type DataNode } from "../../../model/data.js";
import { joined, replaced, standIn, type MappedText } from "../../../model/mapped-text.js";
import { parseIni } from "../../../syntax/data/ini.js";
import { OWN_FOLDER, UNKNOWN } from "../../../syntax/shell/words.js";
import { requirementName } from "../../packages/requirement.js";
import { Session } from "../../shell-commands/session.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { listItems } from "../references/python-names.js";
import { after, pick } from "../references/select.js";

const CONDITION = /^[\w!,{}.-]{1,200}:\s+/;
const COMMANDS = "commands_pre commands commands_post";

function substitution(name: string): string {
  if (/^\{tox(?:inidir|_root)\}/.test(name)) return OWN_FOLDER + (name.endsWith("{/}") ? "/" : "");
  if (/^\{env_?python\}$/.test(name)) return "python";
  return /^\{posargs:([^{}]+)\}$/.exec(name)?.[1] ?? UNKNOWN;
}

/** A default that is only the start of a path stands for a folder that the caller prepares. */
const withUnknownFolders = (at: MappedText) => replaced(at, /\{posargs:[^{}]{1,300}\}(?=\/\w)/g, () => UNKNOWN);

/** `[]` is the old spelling of `{posargs}`. */
const substituted = (at: MappedText) =>
  replaced(withUnknownFolders(at), /\{(?:[^{}]|\{[^{}]*\}){0,300}\}(?:\{\/\})?|(?<= )\[\](?= |$)/g, substitution);

/** Without its condition and its `-`. */
const linesOf = (refs: Collector, nodes: DataNode[]) =>
  refs.texts(nodes).flatMap((line) => after(after(line, CONDITION)[0] ?? line, /^(?:- )?/).map(substituted));

/** Reads an environment's `deps`, and gives the folder that its commands run in. */
function enter(refs: Collector, environment: DataNode, defaults: DataNode[]): Collector {
  for (const line of linesOf(refs, pick(environment, "deps"))) {
    const name = requirementName(line.text);
    if (name) refs.add({ kind: "supply", of: "python", name });
    const files = after(line, /^-[rc]\s*/).map((at) => ({ ...at, text: at.text.split(/\s/)[0] ?? "" }));
    refs.paths(files, { requirements: true, readAs: "requirements.txt" });
  }
  const folders = refs.texts(
    [environment, ...defaults].map((one) => pick(one, "changedir change_dir")).find((set) => set.length > 0),
  );
  // A folder with a condition holds for some environments only.
  const isConditional = folders.length > 1 || CONDITION.test(folders[0]?.text ?? "");
  return isConditional ? refs.at(undefined) : refs.in(folders.map(substituted)[0]);
}

export function readToxIni(refs: Collector, config: DataNode): void {
  for (const [, environment] of entriesOf(config).filter(([name]) => name.startsWith("testenv"))) {
    const bases = listItems(refs, pick(environment, "base")).flatMap(({ text }) => nodeAt(config, text) ?? []);
    const inside = enter(refs, environment, nodeAt(environment, "base") ? bases : pick(config, "testenv"));
    const script = linesOf(refs, pick(environment, COMMANDS));
    if (script.length > 0) new Session().run(inside, joined(script.flatMap((line) => [line, standIn("\n", 0)])));
  }
}

/** A table among a command's words stands for something that is filled in, at best by its `default`. */
function wordsOf(refs: Collector, word: DataNode): MappedText[] {
  if (word.type !== "map") return refs.texts(word).map(substituted);
  const fallback = nodeAt(word, "default");
  return fallback ? refs.texts(itemsOf(fallback)).map(substituted) : [standIn(UNKNOWN, word.start)];
}

export const read: ReadConfig = (refs, config) => {
  const defaults = pick(config, "env_run_base");
  for (const environment of [...defaults, ...pick(config, "env.*")]) {
    const [session, inside] = [new Session(), enter(refs, environment, defaults)];
    for (const command of pick(environment, COMMANDS)) {
      const words = itemsOf(command).flatMap((word) => wordsOf(refs, word));
      session.runWords(session.history.watching(inside), words);
    }
  }
  for (const legacy of refs.texts(pick(config, "legacy_tox_ini"))) {
    // Blanks in front give each value the offset that it has in this file.
    const start = refs.fileText.indexOf(legacy.text);
    const parsed = start > 0 ? parseIni(`${" ".repeat(start - 1)}\n${legacy.text}`) : undefined;
    if (parsed && "root" in parsed) readToxIni(refs, parsed.root);
    else refs.gap(legacy, "legacy_tox_ini could not be read");
  }
};
