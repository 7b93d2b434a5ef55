import { joined, replaced, standIn, type MappedText } from "../../model/mapped-text.js";
import { nameOf } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import { UNKNOWN } from "../../syntax/shell/words.js";
import { byName, isAmong, parseArguments, type Arguments, type Grammar } from "./arguments.js";

/** What a program starts from its arguments: a command line in words, or shell text. */
export type Started = ({ words: MappedText[] } | { script: MappedText }) & {
  /** It runs in another folder, or on another machine's files. */
  elsewhere?: boolean;
  /** It follows an option that is not known, and so may be no command at all. */
  unsure?: boolean;
};

/** A program that starts others. Unless it says otherwise, its operands are a command line. */
export interface Wrapper extends Grammar {
  /** How many operands stand before that command line. */
  skips?: number;
  /** With one of these options it starts nothing. */
  inert?: string;
  /** The options whose value is shell text to run. */
  runs?: string;
  /** The options with which the command runs in another folder. */
  movesWith?: string;
  starts?(args: Arguments, words: MappedText[]): Started[];
}

const asScript = (words: MappedText[]): Started[] =>
  words.length === 0 ? [] : [{ script: joined(words.flatMap((word) => [word, standIn(" ", word.offsetOf(0))])) }];

function startedByFind(words: MappedText[]): Started[] {
  return words.flatMap(({ text: option }, index) => {
    if (!/^-(?:exec|ok)(?:dir)?$/.test(option)) return [];
    const rest = words.slice(index + 1);
    const end = rest.findIndex(({ text }) => text === ";" || text === "+");
    return { words: end === -1 ? rest : rest.slice(0, end), elsewhere: option.endsWith("dir") };
  });
}

export const SHELL: Wrapper = {
  valued: "-o -O --rcfile --init-file",
  switches: "-a -c -e -E -f -i -l -m -n -s -u -v -x --login --posix --noprofile --norc --verbose",
  takesPlus: true,
  stops: true,
  starts: (args) => (args.has("-c") ? args.operands.slice(0, 1).map((script) => ({ script })) : []),
};

export const C8: Wrapper = {
  valued: `-c --config --nycrc-path -r --reporter -x --exclude -n --include -e --extension -o --reports-dir --report-dir
    -t --temp-dir --temp-directory --cache-dir --src --lines --branches --functions --statements -i --require --cwd`,
  switches: `-a --all --100 --check-coverage --per-file --clean -s --silent --skip-full --exclude-after-remap --cache
    --source-map --instrument --merge-async --allowExternal --experimental-monocart`,
  stops: true,
  starts: ({ operands: words }) =>
    isAmong("report check-coverage merge instrument", words[0]?.text ?? "") ? [] : [{ words }],
};

export const NYC: Wrapper = { ...C8, switches: `${C8.switches} -c` };

/** `npm:build` is short for `npm run build`. */
export const SCRIPT_SHORTHAND = /^((?:npm|pnpm|yarn|bun|node|deno):)([^\s(]+)/;

export const CONCURRENTLY: Wrapper = {
  valued: `-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes -t --timestamp-format -l
    --prefix-length --hide --restart-tries --restart-after --kill-signal`,
  switches: "-k --kill-others --kill-others-on-fail -r --raw -g --group --timings -i --handle-input --pad-prefix",
  stops: false,
  starts: ({ operands }) => operands.flatMap((script) => (SCRIPT_SHORTHAND.test(script.text) ? [] : { script })),
};

export const WRAPPERS = byName<Wrapper>({
  "sh bash dash ash ksh zsh": SHELL,
  env: {
    valued: "-u --unset",
    switches: "-i --ignore-environment -v",
    runs: "-S --split-string",
    movesWith: "-C --chdir",
  },
  sudo: {
    valued: "-u --user -g --group -h --host -p --prompt -C -T -U",
    switches: "-A -b -E --preserve-env -H -k -n --non-interactive -P -s -S -i --login",
    inert: "-l -v -e -K",
    movesWith: "-D --chdir -R",
  },
  doas: { valued: "-u -C", switches: "-n" },
  su: {
    runs: "-c --command",
    stops: false,
    starts: (args, words) =>
      args.values("-c --command").map((script) => ({
        script,
        elsewhere: words.some(({ text }) => isAmong("- -l --login", text)),
      })),
  },
  xargs: {
    valued: "-n --max-args -I -J -R -L -P --max-procs -d --delimiter -E -s --max-chars -a --arg-file",
    switches: "-0 --null -r -t --verbose -x --exit -o -p -i --replace -l -e",
    starts(args) {
      const [mark] = args.values("-I -J");
      const pattern = mark?.text ? new RegExp(escapeRegExp(mark.text), "gu") : undefined;
      return [{ words: args.operands.map((word) => (pattern ? replaced(word, pattern, () => UNKNOWN) : word)) }];
    },
  },
  "timeout gtimeout": {
    valued: "-k --kill-after -s --signal",
    switches: "--preserve-status --foreground -v",
    skips: 1,
  },
  flock: {
    valued: "-w --timeout -E --conflict-exit-code",
    switches: "-s --shared -x --exclusive -e -n --nonblock -o --close -F --verbose",
    inert: "-u --unlock",
    starts({ operands: [, ...words] }) {
      const [option, script] = words;
      return [script && isAmong("-c --command", option?.text ?? "") ? { script } : { words }];
    },
  },
  command: { switches: "-p", inert: "-v -V" },
  exec: { valued: "-a", switches: "-c -l" },
  time: { valued: "-f --format -o --output", switches: "-p -v --verbose -a -l" },
  nice: { valued: "-n --adjustment" },
  ionice: { valued: "-c --class -n --classdata", switches: "-t --ignore", inert: "-p -P -u" },
  taskset: { switches: "-a --all-tasks -c --cpu-list", inert: "-p --pid", skips: 1 },
  "gosu su-exec": { skips: 1 },
  strace: { valued: "-e -o -s -p -u -E", switches: "-f -c -C -t -T -y -q -v" },
  valgrind: { switches: "-q --quiet -v --verbose -s" },
  caffeinate: { valued: "-t -w", switches: "-d -i -m -s -u" },
  watch: { valued: "-n --interval", switches: "-d -t -c -e -g", starts: ({ operands }) => asScript(operands) },
  stdbuf: { valued: "-i --input -o --output -e --error" },
  "xvfb-run": {
    valued: "-n --server-num -s --server-args -e --error-file -f --auth-file -p -w",
    switches: "-a --auto-servernum -d --auto-display -l",
  },
  "nohup setsid unbuffer chronic dbus-run-session tini dumb-init cross-env": {},
  "cross-env-shell eval": { starts: ({ operands }) => asScript(operands) },
  trap: { inert: "-l -p", starts: ({ operands }) => (operands.length > 1 ? asScript(operands.slice(0, 1)) : []) },
  find: { starts: (_, words) => startedByFind(words).map((started) => ({ unsure: false, ...started })) },
  "cmd cmd.exe": {
    starts(_, words) {
      const at = words.findIndex(({ text }) => /^\/[ck]$/i.test(text));
      return at === -1 ? [] : asScript(words.slice(at + 1, at + 2));
    },
  },
  c8: C8,
  nyc: NYC,
  "concurrently conc": CONCURRENTLY,
  "dotenv env-cmd": {
    valued: "-e -f --file -v -c -r --rc-file --environments",
    switches: "-o --override --silent --fallback",
    starts: ({ operands: words }) => {
      // The Python program of that name has subcommands.
      if (isAmong("get set unset list", words[0]?.text ?? "")) return [];
      return [{ words: words.slice(words[0]?.text === "run" ? (words[1]?.text === "--" ? 2 : 1) : 0) }];
    },
  },
});

/** Whether a command is a shell that runs its standard input, behind any wrappers. */
export function runsInput(words: MappedText[]): boolean {
  const [program, ...rest] = words;
  if (WRAPPERS.get(nameOf(program?.text ?? "")) !== SHELL)
    return startedBy(words).some((inner) => "words" in inner && !inner.elsewhere && runsInput(inner.words));
  const args = parseArguments(rest, SHELL);
  return !args.has("-c") && (args.operands.length === 0 || args.has("-s"));
}

export function grammarOfWrapper(wrapper: Wrapper): Grammar {
  const { valued, runs, movesWith, switches, inert, stops = true } = wrapper;
  return { ...wrapper, valued: [valued, runs, movesWith].join(" "), switches: [switches, inert].join(" "), stops };
}

/** What a command starts through `env`, `sudo`, `xargs`, `find -exec`, `sh -c` and the like. */
export function startedBy([program, ...words]: MappedText[]): Started[] {
  const wrapper = WRAPPERS.get(nameOf(program?.text ?? ""));
  if (!wrapper) return [];
  const args = parseArguments(words, grammarOfWrapper(wrapper));
  if (args.has(wrapper.inert)) return [];
  const [script] = args.values(wrapper.runs);
  const started = wrapper.starts?.(args, words) ?? [
    script ? { script } : { words: args.operands.slice(wrapper.skips) },
  ];
  return started.flatMap((each) => {
    const common = { elsewhere: args.has(wrapper.movesWith), unsure: !script && args.unsure.size > 0 };
    if ("script" in each) return { ...common, ...each };
    const start = each.words.findIndex(({ text }) => !/^\w+=|^-$/.test(text));
    return start === -1 ? [] : { ...common, ...each, words: each.words.slice(start) };
  });
}

/** The names that `command -v`, `which` and the like look for. */
export function lookedUpBy([program, ...args]: MappedText[]): MappedText[] {
  const name = nameOf(program?.text ?? "");
  const asks = name === "command" ? /^-p?[vV]/.test(args[0]?.text ?? "") : isAmong("which type hash whence", name);
  return asks ? args.filter(({ text }) => !text.startsWith("-")) : [];
}
