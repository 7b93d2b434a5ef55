import { join } from "node:path";
import { lazy } from "../../../model/collections.js";
import { nameOf } from "../../../model/paths.js";
import { shellWord } from "../../../model/words.js";
import { loadShellParser } from "../../../readers/shell/script.js";
import { isLiteral } from "../../../readers/shell/words.js";
import { readManifest } from "../tree/manifest.js";

const shellParser = lazy(loadShellParser);

/** A call of a runner in a package script. */
export interface ScriptCall {
  /** Such as `NODE_ENV=test `, as shell code. */
  variables: string;
  program: string;
  args: string[];
}

/** The first call of one of `programs` that `accepts`, in the scripts of the package in `folder`: `test` first. */
export async function findCall(
  checkout: string,
  folder: string,
  programs: string[],
  accepts: (args: string[]) => boolean = () => true,
): Promise<ScriptCall | undefined> {
  const rank = (name: string) => [/^test$/, /^test.unit$/, /^test/, /^/].findIndex((pattern) => pattern.test(name));
  const scripts = [...(readManifest(join(checkout, folder))?.scripts ?? [])]
    .filter(([, script]) => programs.some((program) => script.includes(program)))
    .sort(([a], [b]) => rank(a) - rank(b));
  for (const [, script] of scripts) {
    // The parser leaves out assignments before a command, but not the arguments of `env`.
    const { commands } = (await shellParser())(script.replace(/(^|&&|;)\s*(?=[A-Za-z_]\w*=)/g, "$1 env "));
    for (const command of commands) {
      const words = command.words.filter(isLiteral).map(({ text }) => text);
      const at = words.findIndex((word) => programs.includes(nameOf(word)));
      if (at === -1 || !accepts(words.slice(at + 1))) continue;
      const variables = words.slice(0, at).flatMap((word) => {
        const [, name, value = ""] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? [];
        if (name === undefined || name === "NODE_V8_COVERAGE") return [];
        return `${name}=${name === "NODE_OPTIONS" ? '"$NODE_OPTIONS "' : ""}${shellWord(value)} `;
      });
      return { variables: variables.join(""), program: nameOf(words[at] ?? ""), args: words.slice(at + 1) };
    }
  }
  return undefined;
}

/** The options of `args` that are `valued`, each with its value, or that are `plain`; as shell code. */
export function keptOptions(args: string[], valued: RegExp, plain: RegExp): string[] {
  const isKept = (word: string, index: number) =>
    valued.test(word.replace(/=.*/s, "")) || valued.test(args[index - 1] ?? "") || plain.test(word);
  return args.filter(isKept).map(shellWord);
}
