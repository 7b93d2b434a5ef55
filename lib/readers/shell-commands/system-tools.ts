import { standIn, type MappedText } from "../../model/mapped-text.js";
import { nameOf } from "../../model/paths.js";
import { UNKNOWN } from "../../syntax/shell/words.js";
import type { Collector } from "../config/references/collector.js";
import { AFTER_UNKNOWN_OPTION, byName, isAmong, parseArguments } from "./arguments.js";
import { AS_SHELL_SCRIPT, sourceOperands, sureOperands, type Tool } from "./tool.js";
import { SHELL } from "./wrappers.js";

/** States that a Dockerfile is built with a context, against which its sources are then judged. */
export function dockerBuild(refs: Collector, context: string, dockerfile: string): void {
  const [folder, file] = [refs.place(context), refs.place(dockerfile)];
  if (!file) return;
  const isAlike = folder?.base.from === file.base.from && folder.base.folder === file.base.folder;
  refs.add({ kind: "build", dockerfile: file.path, context: isAlike ? folder.path : null, base: file.base });
}

const MAKE: Tool = {
  moves: "-C --directory",
  valued: "-f --file --makefile -I --include-dir -o --old-file -W --what-if -E --eval",
  switches: `-B --always-make -d --debug -e -i --ignore-errors -j --jobs -k --keep-going -l --load-average -n --dry-run
    --just-print -q -r -R -s --silent --quiet -S -t --trace -w --print-directory --output-sync --warn-undefined-variables`,
  leaves: "programs",
  more(args, refs, call) {
    const makefiles = args.values("-f --file --makefile");
    const makefile = makefiles[0]?.text;
    call.refs.paths(args.values("-C --directory")[0]);
    if (makefile === "-" || makefiles.length > 1 || args.has("-E --eval")) return;
    refs.paths(makefiles, { readAs: "Makefile" });
    const isCount = (at: number) => /^-\w*[jl]$|^--jobs$/.test(call.args[at - 1]?.text ?? "");
    const operands = args.operands.filter((word) => word.text !== UNKNOWN || !isCount(call.args.indexOf(word)));
    // `make OUT=x.exe x.exe` names a target that exists only with that setting.
    const settings = new Set(operands.map(({ text }) => text.split("=")[1]));
    const isSure = !operands.slice(0, -1).some(({ text }) => text === UNKNOWN);
    const goals = isSure ? refs : refs.undecided("a computed word may name another Makefile");
    for (const goal of operands.filter(({ text }) => !text.includes("=") && !settings.has(text))) {
      if (args.unsure.has(goal)) refs.gap(goal, AFTER_UNKNOWN_OPTION);
      else goals.refer(goal, { kind: "target", role: "goal", makefile });
    }
  },
};

const COMPOSE: Tool = {
  valued: "-f --file -p --project-name --profile --env-file --project-directory --progress --ansi --parallel",
  switches: "--compatibility --dry-run --verbose",
  stops: true,
  more(args, refs) {
    // The paths in all the files start at the project's folder, by default that of the first.
    const [root] = args.values("--project-directory");
    const startsAt = root && refs.place(root.text)?.path;
    for (const [index, file] of args.values("-f --file").entries()) {
      const startsAtCaller = root ? !startsAt : index > 0;
      if (!/^-$|^oci:|^git@/.test(file.text)) refs.paths(file, { readAs: "compose.*", startsAt, startsAtCaller });
    }
  },
};

const BUILD: Tool = {
  valued: `-f --file -t --tag --build-arg --build-context --target --platform --label --cache-from --cache-to --secret
    --ssh --network --progress --builder -o --output --iidfile --metadata-file --add-host`,
  switches: "--pull --push --load --rm --force-rm -q --quiet",
  more(args, refs) {
    // After an unknown option, `.` at the end is still no value of it.
    const [context, second] = args.operands.at(-1)?.text === "." ? args.operands.slice(-1) : sureOperands(args);
    // The Dockerfile of a repository or an archive lies in it.
    if (args.operands.some(({ text }) => /^git@|^github\.com\/|^\w+:\/\//.test(text))) return;
    const [file] = args.values("-f --file").filter(({ text }) => text !== "-");
    const folder = context && !second && context.text !== "-" ? context : standIn(UNKNOWN, 0);
    if (folder === context) refs.paths(context);
    refs.paths(file, { readAs: "Dockerfile" });
    if (file || !args.has("-f --file")) dockerBuild(refs, folder.text, file?.text ?? `${folder.text}/Dockerfile`);
  },
};

const DOCKER: Tool = {
  valued: "-c --context -H --host --config -l --log-level",
  subcommands: { compose: COMPOSE, build: BUILD, "buildx image builder": { subcommands: { build: BUILD } } },
  more({ operands }, _, call) {
    if (operands[0]?.text === "cp" || operands.some(({ text }) => /^(?:-v|--volume|--mount)\b/.test(text)))
      call.fills();
  },
};

const GIT: Tool = {
  valued: "-C -c",
  stops: true,
  more(args, refs, call) {
    const [command, ...rest] = args.operands;
    const [source, target] = parseArguments(rest, { valued: "-b -B --branch --depth --filter -o -c" }).operands;
    const is = (names: string) => isAmong(names, command?.text ?? "");
    if (is("clone") && source) {
      refs.outputs(target ?? { ...source, text: nameOf(source.text).replace(/\.git$/, "") });
      if (target?.text === ".") call.replaces();
    } else if (is("worktree")) refs.outputs(target);
    else if (is("apply am")) {
      if (!args.has("-C")) call.inputs(rest.filter(({ text }) => /\.(?:patch|diff)$/.test(text)));
      call.fills();
    } else if (is("checkout switch") && source && !isAmong("main master HEAD .", source.text)) call.replaces();
  },
};

const goCommand = (stops: boolean): Tool => ({
  moves: "-C",
  writes: "-o -coverprofile -cpuprofile -memprofile",
  valued: `-tags -ldflags -gcflags -mod -modfile -buildmode -installsuffix -asmflags -p -cpu -run -skip -count -timeout -parallel -bench -benchtime
    -covermode -coverpkg -fuzz -fuzztime -shuffle -exec`,
  switches: "-v -x -a -race -short -cover -trimpath -json -failfast -benchmem -c",
  unbundled: true,
  stops,
  more(args, refs) {
    // A module's path starts with a host, and may end in .go too.
    const local = args.operands
      .slice(0, stops ? 1 : undefined)
      .filter(({ text }) => /^\.\/|^(?![\w-]+\.[\w.-]+\/).*\.go$/.test(text));
    for (const word of local) {
      if (args.unsure.has(word)) refs.gap(word, AFTER_UNKNOWN_OPTION);
      else refs.pathsOrPatterns({ ...word, text: word.text.replace(/\/[^/]*\.\.\..*/, "") });
    }
  },
});

/** A program that puts tools on PATH, and starts the command line that `commandIn` finds among its arguments. */
const environment = (commandIn: (args: MappedText[]) => MappedText[]): Tool => ({
  more(_args, _refs, call) {
    if (!call.args.some(({ text }) => isAmong("-C --cd", text))) call.run(commandIn(call.args));
  },
});

const after = (options: string) => (args: MappedText[]) =>
  args.slice(args.findIndex(({ text }) => isAmong(options, text)) + 1 || args.length);

export const SYSTEM_TOOLS = byName<Tool>({
  "sh bash dash zsh ksh": {
    ...SHELL,
    operands: "script",
    script: AS_SHELL_SCRIPT,
    unless: "-s -c",
    writesArguments: true,
  },
  "source .": {
    stops: true,
    more(args, refs) {
      // A name with no slash is looked up on PATH, and an env file is often made by each developer.
      const scripts = args.operands.slice(0, 1).filter(({ text }) => /\/.*\.(?:ba)?sh$/.test(text));
      sourceOperands(refs, args, scripts);
    },
  },
  "ruby perl php": {
    writesArguments: true,
    operands: "script",
    valued: "-I",
    switches: "-w",
    unless: "-e -E -r -S -p* -n* -i* -l* -0*",
  },
  shellcheck: {
    operands: "paths",
    reads: "--rcfile",
    valued: "-s --shell -e --exclude -S --severity -f --format -P --source-path -o --enable",
    switches: "-x --external-sources -a",
  },
  shfmt: {
    operands: "paths",
    valued: "-i --indent -ln --language-dialect",
    switches: "-d --diff -l --list -w --write -s --simplify -ci -bn -sr -kp -fn -p",
    unbundled: true,
  },
  bats: {
    operands: "paths",
    valued: "-f --filter -F --formatter -j --jobs",
    switches: "-r --recursive -t --tap -p --pretty -T --timing --print-output-on-failure",
  },
  "gofmt gofumpt goimports": { operands: "paths", valued: "-local -r", switches: "-d -e -l -s -w", unbundled: true },
  kubectl: {
    valued: "-f --filename -k --kustomize",
    leaves: "programs",
    writesArguments: true,
    more(args, _, call) {
      if (args.operands.some(({ text }) => isAmong("apply create replace", text)))
        call.inputs(args.values("-f --filename -k --kustomize"));
    },
  },
  hadolint: { operands: "paths", reads: "-c --config", valued: "--ignore -f --format -t --failure-threshold" },
  "make gmake": MAKE,
  "docker podman": DOCKER,
  "docker-compose": COMPOSE,
  cargo: { reads: "--manifest-path", writes: "--target-dir", leaves: "programs", writesArguments: true },
  go: {
    moves: "-C",
    unbundled: true,
    leaves: "programs",
    subcommands: { run: goCommand(true), "build test vet install generate": goCommand(false) },
  },
  "golangci-lint": {
    subcommands: {
      run: {
        ...goCommand(false),
        moves: undefined,
        reads: "-c --config",
        valued: "--timeout --build-tags -E --enable -D --disable",
        switches: "-v --verbose --fix",
      },
    },
  },
  "gitleaks typos lychee taplo": { reads: "-c --config" },
  "git-cliff": {
    valued: "-c --config",
    writes: "-o --output",
    more(args, refs) {
      // A bare name is one of its own templates.
      refs.paths(args.values("-c --config").filter(({ text }) => text.includes("/") || text === "cliff.toml"));
    },
  },
  goreleaser: { reads: "-f --config" },
  "pwsh powershell": { reads: "-File", unbundled: true },
  bundle: { subcommands: { exec: environment((args) => args) } },
  direnv: { subcommands: { exec: environment((args) => args.slice(1)) } },
  mise: { subcommands: { "exec x": environment(after("--")) } },
  nix: { subcommands: { "develop shell": environment(after("-c --command")) } },
  "nix-shell": {
    valued: "--run --command",
    leaves: "programs",
    more(args, _, call) {
      for (const text of args.values("--run --command")) call.runText(text);
    },
  },
  git: GIT,
  gh: {
    more({ operands }, _, call) {
      if (operands.some(({ text }) => isAmong("download clone checkout", text))) call.fills();
    },
  },
});
