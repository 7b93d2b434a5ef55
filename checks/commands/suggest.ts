import { groupBy } from "../../lib/model/collections.js";
import { CannotCheck } from "../../lib/model/errors.js";
import { isTemplate, isTestSide, isVendored } from "../../lib/model/path-roles.js";
import { ancestorsOf, childOf, extensionOf, folderOf, isWithin, nameOf } from "../../lib/model/paths.js";
import type { Reader } from "../../lib/model/reader.js";
import type { Tree } from "../../lib/model/tree.js";
import { descendantsOf, type Command } from "../../lib/readers/cli/command.js";
import { usageWords } from "../../lib/readers/cli/usage-words.js";
import { languagesOf } from "../../lib/readers/language.js";
import { usageReader } from "../../lib/readers/markdown/usages.js";
import { npmPackages } from "../../lib/readers/packages/npm.js";
import { pythonManifestReader } from "../../lib/readers/packages/python-manifests.js";
import { follow } from "./follow.js";
import { visibleBelow } from "./judge.js";
import { isTestCode, readByFramework } from "./sources.js";

/** A suggested entry of `commands` in hygiene.yaml. */
export interface CommandSources {
  program: string;
  sources: string[];
  /** The page that promises most of its commands, if any promises one. */
  spec?: string;
  /** The commands that need a promise, each as the words after the program's name. */
  commands: string[];
  /** How many of them the spec promises. */
  promised: number;
}

const MANIFESTS = ["package.json", "pyproject.toml", "setup.py", "setup.cfg", "go.mod"];
const ASIDE = /(?:^|\/)(?:examples?|samples?|demos?|playground|docs(?:_src)?|benchmarks?|dist|[\w]+-tests?)\//i;
const HISTORY = /(?:^|\/)(?:changelog|changes|history|news|blog|releases?|adrs?)[/.]/i;
const USES_FRAMEWORK =
  /["'](?:commander|@commander-js\/extra-typings|yargs(?:\/yargs)?|cac|github\.com\/spf13\/cobra)["']|^[ \t]{0,20}(?:import|from) (?:click|rich_click|typer)\b|\.add_(?:parser|subparsers)\(/m;
/** Files that are handed the program, or that are yargs modules, need not import the framework. */
const MAY_ADD_COMMAND =
  /\.(?:command|group|addCommand|add_command|add_typer)\(|\b(?:exports\.|const )command =|^\s{1,8}command: ["'[]/m;
const MOST_FILES_LISTED = 3;

const clueReader: Reader<"framework" | "command"> = {
  id: "command-clues",
  linear: true,
  load: () =>
    Promise.resolve((text) =>
      USES_FRAMEWORK.test(text) ? ["framework"] : MAY_ADD_COMMAND.test(text) ? ["command"] : [],
    ),
};

const commonFolder = (paths: string[]) =>
  ancestorsOf(paths[0] ?? "").find((folder) => paths.every((path) => isWithin(folder, path))) ?? "";

/** A glob where there are several files, so that the next command's file is covered too. */
function globsFor(paths: string[], home: string): string[] {
  const topOf = (path: string) => ancestorsOf(path).findLast((folder) => folder !== home && isWithin(home, folder));
  return [...groupBy(paths, (path) => `${topOf(path) ?? home} ${extensionOf(path)}`).values()].flatMap((group) => {
    const [folder, ending] = [commonFolder(group), extensionOf(group[0] ?? "")];
    if (ending === "" || group.length === 1 || (folder === home && group.length <= MOST_FILES_LISTED)) return group;
    return childOf(folder, `${folder === home ? "" : "**/"}*.${ending}`);
  });
}

async function declaredPrograms(tree: Tree, home: string): Promise<string[]> {
  const names = [...((await npmPackages(tree))(home)?.manifest?.bins ?? [])];
  for (const path of MANIFESTS.map((name) => childOf(home, name))) {
    const reader = pythonManifestReader(path);
    if (reader) names.push(...((await tree.read(reader, [path])).get(path)?.[0]?.scripts ?? []));
  }
  return names;
}

async function bestSpec(tree: Tree, program: string, root: Command): Promise<{ spec?: string; promised: number }> {
  const pages = tree.paths.filter(
    (path) => /\.mdx?$/.test(path) && !HISTORY.test(path) && !isTemplate(path) && !isVendored(path),
  );
  const needed = visibleBelow(root).map(({ command }) => command);
  const scored = [...(await tree.read(usageReader(program), pages))].map(([spec, usages]) => {
    const reached = new Set(usages.flatMap(({ rest }) => follow(root, usageWords(rest)).reached));
    const promised = needed.filter((command) => reached.has(command)).length;
    return { spec, promised, score: promised * (/cli|command|spec|usage/i.test(spec) ? 1.5 : 1) };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.promised > 0 ? { spec: best.spec, promised: best.promised } : { promised: 0 };
}

async function suggestFor(tree: Tree, home: string, paths: string[], hint = ""): Promise<CommandSources[]> {
  const declared = await declaredPrograms(tree, home);
  const { root, name, files } = (await readByFramework(tree, paths, hint || (declared[0] ?? ""))).commandLine;
  const commands = visibleBelow(root).map(({ words }) => words.join(" "));
  const [first = ""] = [root.at.path, ...files].filter(Boolean);
  const fileName = nameOf(first).replace(/\.\w+$/, "");
  const ownName = name ?? (extensionOf(first) === "" ? fileName : undefined);
  const program =
    declared.find((one) => one === ownName) ?? (extensionOf(first) === "" ? ownName : (declared[0] ?? ownName));
  if (commands.length === 0 || !program) return [];
  const defining = descendantsOf(root).map(({ command }) => command.at.path);
  const sources = globsFor([...new Set([...files, ...defining])].filter(Boolean).sort(), home);
  return [{ program, sources, commands, ...(await bestSpec(tree, program, root)) }];
}

/** The programs with subcommands that the tree holds, largest first. */
export async function findCommandSources(tree: Tree): Promise<CommandSources[]> {
  const isOwn = (path: string) =>
    !isTestCode(path) &&
    !isTestSide(`${folderOf(path)}/`) &&
    !isTemplate(path) &&
    !isVendored(path) &&
    !ASIDE.test(path);
  const languages = await languagesOf(tree, tree.paths.filter(isOwn));
  const clues = await tree.read(clueReader, languages.keys());
  const homeOf = (path: string) =>
    ancestorsOf(path).find((folder) => MANIFESTS.some((name) => tree.files.has(childOf(folder, name)))) ?? "";
  const familyOf = (path: string) => languages.get(path)?.replace(/^(?:js|tsx)$/, "ts");
  const suspects = [...clues].filter(([, found]) => found.length > 0).map(([path]) => path);

  const found: CommandSources[] = [];
  for (const group of groupBy(suspects, (path) => `${homeOf(path)} ${familyOf(path) ?? ""}`).values()) {
    if (!group.some((path) => clues.get(path)?.includes("framework"))) continue;
    // Each script without an ending is a program by itself.
    const scripts = group.filter((path) => extensionOf(path) === "");
    const home = homeOf(group[0] ?? "");
    for (const script of scripts.length > 0 ? scripts : [undefined]) {
      const paths = group.filter((path) => path === script || !scripts.includes(path));
      try {
        found.push(...(await suggestFor(tree, home, paths, script && nameOf(script))));
      } catch (error) {
        if (!(error instanceof CannotCheck)) throw error;
      }
    }
  }
  found.sort((a, b) => b.commands.length - a.commands.length);
  return [...groupBy(found, ({ program }) => program).values()].flatMap((same) => same.slice(0, 1));
}
