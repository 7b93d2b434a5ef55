import { entriesOf, type DataNode } from "../../model/data.js";
import { joined, replaced, sliceOf, standIn, type Excerpt } from "../../model/excerpt.js";
import { Session } from "../command-lines/session.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { listItems, ownModules } from "../references/python-names.js";
import { pick } from "../references/select.js";
import { OWN_FOLDER, UNKNOWN } from "../shell/words.js";
import { readCoverage } from "./coverage.js";
import { readMypy } from "./mypy.js";
import { readPytest } from "./pytest.js";

const after = (at: Excerpt, prefix: RegExp): Excerpt[] => {
  const length = prefix.exec(at.text)?.[0].length;
  return length === undefined ? [] : [sliceOf(at, length)];
};

function readPackaging(refs: Collector, config: DataNode): void {
  const files = refs.texts(pick(config, "metadata.* options.*")).flatMap((at) => after(at, /^file:\s*/));
  refs.paths(listItems(refs, files));
  refs.patterns(listItems(refs, pick(config, "metadata.license_files metadata.license_file")));
  ownModules(
    refs,
    listItems(refs, pick(config, "options.packages options.py_modules")).filter(({ text }) => !text.includes(":")),
  );
  refs.paths(listItems(refs, pick(config, "options.scripts")));
  const entryPoints = entriesOf(config)
    .filter(([name]) => name === "options.entry_points")
    .map(([, section]) => section);
  ownModules(
    refs,
    refs.texts(pick(entryPoints, "*")).flatMap((at) => after(at, /^[^=]*=\s*/)),
  );
}

/** Drops a line's condition and its `-`, and fills in tox's substitutions as far as they are known. */
function toxLine(line: Excerpt): Excerpt {
  const [bare = line] = after(line, /^(?:[\w!,{}.-]{1,200}:\s+)?(?:- )?/);
  return replaced(bare, /\{(?:[^{}]|\{[^{}]*\}){0,300}\}(?:\{\/\})?/g, (name) =>
    /^\{tox(?:inidir|_root)\}/.test(name) ? OWN_FOLDER + (name.endsWith("{/}") ? "/" : "") : UNKNOWN,
  );
}

function readToxEnvironment(refs: Collector, section: DataNode, defaults: DataNode[]): void {
  const lines = (nodes: DataNode[]) => refs.texts(nodes).map(toxLine);
  refs.paths(
    lines(pick(section, "deps"))
      .flatMap((line) => after(line, /^-[rc]\s*/))
      .map((at) => ({ ...at, text: at.text.split(/\s/)[0] ?? "" })),
  );
  const [folder] = lines(pick([section, ...defaults], "changedir change_dir"));
  const script = lines(pick(section, "commands_pre commands commands_post"));
  if (script.length > 0) new Session().run(refs.in(folder), joined(script.flatMap((line) => [line, standIn("\n", 0)])));
}

/** setup.cfg and tox.ini both hold the sections of many tools. */
export const read: ReadConfig = (refs, config) => {
  readPackaging(refs, config);
  readMypy(refs, pick(config, "mypy"));
  readPytest(refs, pick(config, "pytest tool:pytest"));
  readCoverage(refs, pick(config, "coverage:run coverage:report"));
  refs.exclusions(listItems(refs, pick(config, "flake8.exclude flake8.extend-exclude"), /[^\s,]+/g), "fnmatch");
  refs.patterns(listItems(refs, pick(config, "flake8.per-file-ignores"), /[^\s,:]{1,300}(?=:)/g), "fnmatch");
  for (const [name, section] of entriesOf(config)) {
    if (name.startsWith("testenv")) readToxEnvironment(refs, section, pick(config, "testenv"));
  }
};
