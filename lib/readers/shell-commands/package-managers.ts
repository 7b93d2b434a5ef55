import type { MappedText } from "../../model/mapped-text.js";
import type { ScriptReference } from "../../model/references.js";
import { UNKNOWN } from "../../syntax/shell/words.js";
import type { Collector } from "../config/references/collector.js";
import { plainName } from "../config/references/npm-names.js";
import { isOwnCommand, SHORTHANDS } from "../packages/npm-runners.js";
import { AFTER_UNKNOWN_OPTION, byName, isAmong, parseArguments, type Arguments, type Grammar } from "./arguments.js";
import type { Call, Tool } from "./tool.js";

type Runner = ScriptReference["runner"];

const VALUED = `--prefix -C --dir --cwd --filter -F --filter-prod --workspace --loglevel --reporter --registry --mode
  --userconfig --cache --cache-folder --script-shell --workspace-concurrency --network-timeout --mutex --tag --package
  --modules-folder --store-dir --resume-from --env-file --shell --use-node-version --elide-lines --preload`;
const SWITCHES = `-s --silent -q --quiet --verbose -r --recursive --parallel --stream --if-present --workspace-root -ws
  --workspaces --ignore-scripts --offline --frozen-lockfile --sequential --aggregate-output --color --bun -b -T
  --top-level --include-workspace-root --foreground-scripts --ignore-engines --ignore-workspace --hot --watch --smol
  --reporter-hide-prefix --fail-if-no-match -y --yes`;

const withoutVersion = (word: MappedText): MappedText => ({ ...word, text: word.text.replace(/(?<=.)@[^@/]*$/, "") });

function supply(refs: Collector, words: MappedText[]): void {
  for (const name of words.flatMap((word) => (word.text === UNKNOWN ? "*" : plainName(withoutVersion(word).text)))) {
    refs.add({ kind: "supply", of: "npm", name });
  }
}

/** The workspace package that the options select: its name, `*` for several, or undefined for the present one. */
function memberOf(runner: Runner, options: Arguments): string | undefined {
  const [only, second] = options.values(runner === "npm" ? "-w --workspace" : "--filter -F --filter-prod");
  if (only) return second || !/^[\w@./-]+$/.test(only.text) || only.text.includes("...") ? "*" : only.text;
  return options.has("-r --recursive --parallel -ws --workspaces -w --workspace-root -T --top-level") ? "*" : undefined;
}

/** `yarn workspaces foreach run x` and `lerna run x`, which pass over a package that lacks the script. */
function runEverywhere(runner: Runner, words: MappedText[], refs: Collector): void {
  const [name] = words.slice(words.findIndex(({ text }) => text === "run") + 1 || words.length);
  if (name && !name.text.startsWith("-")) refs.optional().refer(name, { kind: "script", runner, member: "*" });
}

function readManager(runner: Runner, grammar: Grammar, call: Call): void {
  const leading = (words: MappedText[]) => parseArguments(words, { ...grammar, stops: true });
  const outer = leading(call.args);
  const inWorkspace = runner === "yarn" && outer.operands[0]?.text === "workspace";
  const head = inWorkspace ? leading(outer.operands.slice(2)) : outer;
  const [command, ...rest] = head.operands;
  if (!command) return;
  const isRun = isAmong("run run-script rum urn", command.text);
  const tail = leading(rest);
  const name = isRun ? tail.operands[0] : command;
  // npm takes its options anywhere before `--`; the others only before the script's name.
  const own = call.args.slice(0, runner === "npm" || !name ? undefined : call.args.indexOf(name));
  const options = parseArguments(own, grammar);
  const member = inWorkspace ? outer.operands[1]?.text : memberOf(runner, options);
  const folder = options.values("--prefix -C --dir --cwd").at(-1);
  const refs = call.refs.in(folder);
  const start = (words: MappedText[]) => {
    call.run(words, member ? refs.at(undefined) : refs);
  };
  const script = (at: MappedText, bare?: boolean) => {
    call.refs.paths(folder);
    if (!options.has("--if-present") && !at.text.startsWith("-"))
      refs.refer(at, { kind: "script", runner, member, bare });
  };

  if (isAmong("install i add", command.text)) supply(refs, parseArguments(rest, grammar).operands);
  else if (command.text === "global") supply(refs, rest.slice(1));
  else if (runner === "bun" && command.text === "build")
    refs.outputs(parseArguments(rest, { valued: "--outfile --outdir" }).values("--outfile --outdir"));
  else if (!name) return;
  else if ([outer, head, tail].some(({ unsure }) => unsure.has(name))) refs.gap(name, AFTER_UNKNOWN_OPTION);
  else if (command.text === "workspaces") runEverywhere(runner, rest, refs);
  else if (isAmong("exec dlx x", command.text)) start(tail.unsure.size > 0 ? [] : tail.operands);
  else if (isAmong("create init set-script", command.text) || (command.text === "pkg" && rest[0]?.text === "set"))
    call.replaces();
  else if (runner === "bun") {
    if (/^\.|\/|\.[cm]?[jt]sx?$/.test(name.text))
      (member ? refs.at(undefined) : refs).paths(name, { lookup: "import" });
    else if (isRun || name.text.includes(":")) script(name, !isRun);
  } else if (isRun) {
    if (!name.text.startsWith("/")) script(name);
    if (runner === "yarn") start(tail.operands);
  } else if ([...SHORTHANDS, "t", "tst"].includes(name.text))
    script({ ...name, text: name.text.replace(/^t(?:st)?$/, "test") }, true);
  else if (runner !== "npm") {
    const isBuiltIn = isOwnCommand(runner, name.text);
    if (!isBuiltIn && !name.text.includes("/")) script(name, true);
    if (!isBuiltIn || name.text === "node") start([name, ...rest]);
  }
}

function manager(runner: Runner): Tool {
  const grammar =
    runner === "npm" ? { valued: `${VALUED} -w`, switches: SWITCHES } : { valued: VALUED, switches: `${SWITCHES} -w` };
  return {
    ...grammar,
    more(_args, _refs, call) {
      readManager(runner, grammar, call);
    },
  };
}

export const PACKAGE_MANAGERS = byName<Tool>({
  npm: manager("npm"),
  pnpm: manager("pnpm"),
  yarn: manager("yarn"),
  bun: manager("bun"),
  lerna: {
    more(_, refs, { args }) {
      if (args[0]?.text === "run") runEverywhere("npm", args, refs);
    },
  },
  "npx pnpx bunx": {
    valued: "-p --package -c --call -w --workspace --prefix --registry",
    switches: "-y --yes --no -q --quiet -s --silent --bun --offline --prefer-offline -ws --workspaces",
    stops: true,
    more(args, refs, call) {
      const [program, ...rest] = args.operands;
      supply(refs, args.values("-p --package"));
      if (args.has("-w --workspace -ws --workspaces")) return;
      for (const text of args.values("-c --call")) call.runText(text);
      if (!program) return;
      if (args.unsure.has(program)) refs.gap(program, AFTER_UNKNOWN_OPTION);
      else call.run([withoutVersion(program), ...rest]);
    },
  },
});
