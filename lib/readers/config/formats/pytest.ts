import { nodeAt, type DataNode } from "../../../model/data.js";
import { piecesOf, replaced, type MappedText } from "../../../model/mapped-text.js";
import { readArguments, type Tool } from "../../shell-commands/tool.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { coverageSources, distributions, listItems, pythonModules } from "../references/python-names.js";
import { keysOf, pick } from "../references/select.js";

/** pytest only warns of a setting that no plugin knows. */
const PLUGIN_SETTINGS = new Map([
  ["asyncio_mode", "pytest-asyncio"],
  ["DJANGO_SETTINGS_MODULE", "pytest-django"],
  ["timeout", "pytest-timeout"],
]);

/** The flags that each plugin adds. A flag that several add is listed under each. */
const PLUGIN_FLAGS = Object.entries({
  "pytest-cov": /^--(?:no-)?cov(?:-|$)/,
  "pytest-xdist": /^(?:-n|--numprocesses|--maxprocesses|--dist|--max-worker-restart|--looponfail|--tx)$/,
  "pytest-timeout": /^--(?:timeout|timeout[-_]method|session-timeout)$/,
  "pytest-asyncio": /^--asyncio-mode$/,
  "pytest-django": /^--(?:ds|reuse-db|create-db|no-?migrations|migrations|liveserver)$/,
  "pytest-rerunfailures": /^--(?:reruns|reruns-delay|only-rerun)$/,
  "pytest-benchmark": /^--benchmark-/,
  "pytest-codspeed": /^--codspeed$/,
  "pytest-html": /^--(?:html|self-contained-html)$/,
  "pytest-json-report": /^--json-report/,
  "pytest-randomly": /^--randomly-/,
  "pytest-random-order": /^--random-order/,
  "pytest-repeat": /^--(?:count|repeat-scope)$/,
  "pytest-split": /^--(?:splits|store-durations|splitting-algorithm)$/,
  "pytest-socket": /^--(?:disable-socket|allow-unix-socket|allow-hosts)$/,
  "pytest-forked": /^--forked$/,
  "pytest-instafail": /^--instafail$/,
  "pytest-testmon": /^--testmon/,
  "pytest-mypy": /^--mypy$/,
  "pytest-flake8": /^--flake8$/,
  "pytest-black": /^--black$/,
  "pytest-ruff": /^--ruff(?:-format)?$/,
  "pytest-pylint": /^--pylint$/,
  "pytest-isort": /^--isort$/,
  "pytest-memray": /^--memray$/,
  "pytest-mpl": /^--mpl(?:-|$)/,
  "pytest-doctestplus": /^--doctest-(?:plus|rst)$/,
  "pytest-reportlog": /^--report-log$/,
  "pytest-recording": /^--(?:record-mode|block-network)$/,
  "pytest-playwright": /^--(?:headed|browser-channel)$/,
  "allure-pytest": /^--alluredir$/,
  hypothesis: /^--hypothesis-/,
  nbval: /^--nbval(?:-|$)/,
  nbmake: /^--nbmake/,
  syrupy: /^--snapshot-update$/,
  "pytest-snapshot": /^--snapshot-update$/,
  snapshottest: /^--snapshot-update$/,
});

/** A name may also be that of an entry point, which need not be that of a module. */
export function pytestPlugins(refs: Collector, names: MappedText[]): void {
  for (const name of names.filter(({ text }) => !/^no:|^_?pytester|^_pytest\./.test(text))) {
    const isModule = /^pytest_|^xdist|\./.test(name.text);
    pythonModules(isModule ? refs : refs.doubting("absent", "it may be the name of an entry point"), name);
  }
}

export const pytest: Tool = {
  operands: "paths",
  config: "-c --config-file",
  readAs: "pytest.*",
  valued: `-k -m -p -n --numprocesses -o --override-ini -W -r --ignore --ignore-glob --deselect --tb --maxfail --color
    --durations --durations-min --junitxml --junit-xml --rootdir --basetemp --import-mode --capture --log-* --cov
    --cov-config --cov-report --cov-fail-under --cov-context --dist --timeout --reruns --reruns-delay --asyncio-mode --html`,
  switches: `-x --exitfirst -s -l --showlocals -v --verbose -q --quiet --lf --last-failed --ff --sw --strict --pdb
    --strict-markers --strict-config --doctest-modules --collect-only --co --disable-warnings --cache-clear --pyargs
    --full-trace --cov-branch --cov-append --benchmark-only --benchmark-skip --benchmark-enable --benchmark-disable
    --codspeed`,
  unless: "--pyargs",
  more(args, refs) {
    for (const { name } of args.options) {
      const candidates = PLUGIN_FLAGS.filter(([, flags]) => flags.test(name.text)).map(([plugin]) => plugin);
      if (candidates.length > 0) refs.refer(name, { kind: "flag", ecosystem: "python", program: "pytest", candidates });
    }
    refs.exclusions(args.values("--ignore"));
    // coverage.py takes its default name to mean "whichever config there is".
    refs.paths(args.values("--cov-config").filter(({ text }) => text !== ".coveragerc"));
    coverageSources(refs, args.values("--cov"));
    pytestPlugins(refs, args.values("-p"));
  },
};

function readOptions(refs: Collector, addopts: DataNode): void {
  // In TOML each item of a list is one argument. Any other text is split at blanks outside quotes.
  const isSplit = addopts.type === "list" && refs.fileText[addopts.start] === "[";
  const words = isSplit
    ? refs.texts(addopts.items)
    : listItems(refs, pick(addopts, ""), /^[^#\n]+/gm)
        .flatMap((line) => piecesOf(line, /(?:"[^"]{0,500}"|'[^']{0,500}'|\S){1,500}/g))
        .map((word) => replaced(word, /["']/g, () => ""));
  // They are put on the command line, so their paths start where pytest does.
  readArguments(pytest, refs.from("package"), words);
}

export function readPytest(refs: Collector, settings: DataNode[]): void {
  const words = (key: string) => listItems(refs, pick(settings, key), /\S+/g);
  for (const addopts of settings.flatMap((section) => nodeAt(section, "addopts") ?? [])) readOptions(refs, addopts);
  // With `--pyargs` these may be the names of packages.
  if (!refs.fileText.includes("--pyargs")) refs.patterns(words("testpaths"));
  refs.optional().paths(words("pythonpath"));
  refs.exclusions(
    words("norecursedirs").filter(({ text }) => text.includes("/")),
    "fnmatch",
  );
  distributions(refs, words("required_plugins"));
  for (const key of refs.texts(keysOf(settings))) {
    const plugin = PLUGIN_SETTINGS.get(key.text);
    if (plugin)
      refs.optional().refer(key, { kind: "flag", ecosystem: "python", program: "pytest", candidates: [plugin] });
  }
}

export const read: ReadConfig = (refs, config) => {
  readPytest(refs, pick(config, "pytest"));
};
