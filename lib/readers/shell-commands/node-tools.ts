import { sliceOf } from "../../model/mapped-text.js";
import { tsc } from "../config/formats/tsconfig.js";
import { eslint } from "../config/formats/eslint.js";
import { prettier } from "../config/formats/prettier.js";
import { stylelint } from "../config/formats/stylelint.js";
import { remark } from "../config/formats/remark.js";
import { mocha } from "../config/formats/mocha.js";
import { jest } from "../config/formats/jest.js";
import { turbo } from "../config/formats/turborepo.js";
import { vitest, vite } from "../config/formats/vite.js";
import { postcss } from "../config/formats/postcss.js";
import { babel } from "../config/formats/babel.js";
import { c8, nyc } from "../config/formats/nyc.js";
import { byName } from "./arguments.js";
import { sourceOperands, sureOperands, type Tool } from "./tool.js";
import { CONCURRENTLY, SCRIPT_SHORTHAND } from "./wrappers.js";

const LOADS = "-r --require --import --loader --experimental-loader";

const NODE: Tool = {
  operands: "script",
  lookup: "node",
  // A loader of TypeScript finds a source by its compiled name.
  lookupWith: (args) =>
    args.values(LOADS).some(({ text }) => /\b(?:ts|tsx|swc|esbuild|jiti|oxc)\b/.test(text)) ? "import" : undefined,
  loads: LOADS,
  reads: "--env-file",
  valued: `-C --conditions -e --eval --run --input-type --env-file-if-exists --watch-path --allow-fs-read
    --allow-fs-write --disable-warning --unhandled-rejections --dns-result-order --title --inspect-port
    --trace-event-* --trace-require-module --cpu-prof-* --heap-prof-* --experimental-config-file
    --experimental-default-type --experimental-policy --experimental-sea-config --experimental-test-isolation
    --test-reporter* --test-name-pattern --test-skip-pattern --test-shard --test-concurrency --test-timeout
    --test-isolation --test-coverage-* --test-global-setup`,
  switches: `-p --print -c --check --test --test-only --test-force-exit --test-update-snapshots --watch --inspect
    --watch-preserve-output --inspect-brk --inspect-wait --enable-source-maps --expose-gc --expose_gc --expose-internals
    --experimental-* --trace-* --harmony* --throw-deprecation --pending-deprecation --preserve-symlinks* --prof
    --cpu-prof --heap-prof --openssl-legacy-provider --permission --allow-child-process --allow-worker --jitless
    --allow-natives-syntax --abort-on-uncaught-exception`,
  unless: "-e --eval -p --print --run --test",
  writesArguments: true,
  more(args, refs) {
    for (const name of args.values("--run")) refs.refer(name, { kind: "script", runner: "npm" });
    // Node takes no option after a test file, but tsx does.
    const end = args.operands.findIndex(({ text }) => text.startsWith("-"));
    const files = args.operands.slice(0, end === -1 ? undefined : end).filter(({ text }) => /[/.]/.test(text));
    if (args.has("--test")) sourceOperands(refs, args, files, { lookup: "node" });
  },
};

const TSX: Tool = { ...NODE, lookup: "import", reads: "--env-file --tsconfig" };

const ESBUILD: Tool = {
  lookup: "node",
  reads: "--tsconfig",
  writes: "--outfile --outdir",
  switches: "--bundle --minify* --sourcemap --watch --splitting --keep-names --external:* --analyze",
  more(args, refs) {
    const entries = args.operands.filter(({ text }) => /^\.|\.\w+$/.test(text));
    sourceOperands(refs, args, entries, { lookup: "node" });
  },
};

const BIOME: Tool = {
  operands: "paths",
  reads: "--config-path",
  valued: "--reporter --max-diagnostics --diagnostic-level --since --only --skip",
  switches: "--write --fix --unsafe --apply --apply-unsafe --verbose --staged --changed --error-on-warnings",
  unless: "--no-errors-on-unmatched",
};

const CONFIGURED: Tool = { reads: "-c --config", lookup: "node", writes: "--outDir --out-dir" };

const configured = (readAs: string): Tool => ({ config: "-c --config", lookup: "node", readAs });

export const NODE_TOOLS = byName<Tool>({
  "node nodejs babel-node zx": { ...NODE, subcommands: { "inspect debug": NODE } },
  "tsx vite-node jiti esno": {
    ...TSX,
    subcommands: { watch: { ...TSX, valued: `${NODE.valued} --include --exclude --ignore` }, run: TSX },
  },
  "ts-node ts-node-esm": {
    ...NODE,
    reads: "-P --project",
    valued: "-O --compiler-options -e --eval -C --compiler -I --ignore",
    switches: "-p -T --transpile-only --transpileOnly --esm --files --swc",
    moves: "--cwd --dir",
  },
  nodemon: {
    operands: "script",
    lookup: "node",
    reads: "--config",
    valued: "-w --watch -e --ext -i --ignore -x --exec -d --delay -r --require --signal",
    switches: "-q --quiet -L --legacy-watch -V --verbose --inspect --inspect-brk",
    unless: "-x --exec",
    more(args, _, call) {
      for (const text of args.values("-x --exec")) call.runText(text);
    },
  },
  "tsc vue-tsc tsgo": tsc,
  eslint,
  prettier,
  stylelint,
  remark,
  "mocha _mocha": mocha,
  jest,
  vitest,
  vite,
  "lint-staged": { config: "-c --config", sharesConfig: true, readAs: ".lintstagedrc.*", startsAtCaller: true },
  postcss,
  c8,
  nyc,
  corepack: {
    stops: true,
    more({ operands }, _, call) {
      call.run(operands);
    },
  },
  deno: {
    subcommands: {
      run: {
        operands: "script",
        reads: "-c --config --import-map",
        switches: "-A -R -W -N -E -S -q --quiet --allow-* --unstable* --watch --check -r --reload",
      },
    },
  },
  rollup: { reads: "-c --config", lookup: "node", writes: "-o --file -d --dir" },
  esbuild: ESBUILD,
  babel,
  "markdownlint markdownlint-cli2": { reads: "-c --config" },
  turbo,
  "webpack webpack-cli webpack-dev-server": { ...configured("webpack.config.*"), startsAtCaller: true },
  playwright: configured("playwright.config.*"),
  "storybook start-storybook build-storybook": { reads: "-c --config-dir", writes: "-o --output-dir" },
  "rspack tsup tsdown rolldown api-extractor tailwindcss": CONFIGURED,
  "knip depcruise dependency-cruise oxlint dprint release-it graphql-codegen": CONFIGURED,
  cspell: { config: "-c --config", sharesConfig: true },
  "ava commitlint jasmine wtr web-test-runner jscpd drizzle-kit svgo wrangler": { reads: "--config" },
  biome: { subcommands: { "check lint format ci": BIOME } },
  tape: { operands: "paths", lookup: "node", loads: "-r --require" },
  typedoc: { reads: "--options --tsconfig", writes: "--out" },
  cypress: { reads: "-C --config-file", moves: "-P --project" },
  "run-s run-p npm-run-all npm-run-all2": {
    valued: "--max-parallel --npm-path",
    switches: `-p --parallel -s --serial --sequential -c --continue-on-error -l --print-label -n --print-name -r --race
      --silent --aggregate-output`,
    more(args, refs, call) {
      // What follows `--` is handed to the scripts.
      const end = call.args.findIndex(({ text }) => text === "--");
      for (const task of sureOperands(args).filter((word) => end === -1 || call.args.indexOf(word) < end)) {
        const name = task.text.split(" ")[0] ?? "";
        if (!/^!|\{/.test(name)) refs.refer(sliceOf(task, 0, name.length), { kind: "script", runner: "npm" });
      }
    },
  },
  "concurrently conc": {
    ...CONCURRENTLY,
    more(args, refs) {
      for (const task of sureOperands(args)) {
        const [whole, prefix = ""] = SCRIPT_SHORTHAND.exec(task.text) ?? [];
        if (whole && prefix !== "deno:")
          refs.refer(sliceOf(task, prefix.length, whole.length), { kind: "script", runner: "npm" });
      }
    },
  },
});
