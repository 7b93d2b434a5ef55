import type { MappedText } from "../../model/mapped-text.js";
import { UNKNOWN } from "../../syntax/shell/words.js";
import type { Collector } from "../config/references/collector.js";
import { coverageSources } from "../config/references/python-names.js";
import { requirementName } from "../packages/requirement.js";
import { mypy } from "../config/formats/mypy.js";
import { mkdocs } from "../config/formats/mkdocs.js";
import { ruff } from "../config/formats/ruff.js";
import { coverage } from "../config/formats/coverage.js";
import { pytest } from "../config/formats/pytest.js";
import { AFTER_UNKNOWN_OPTION, byName } from "./arguments.js";
import { interpreter } from "./python-interpreter.js";
import { sourceOperands, sureOperands, type Tool } from "./tool.js";

function supply(refs: Collector, requirements: MappedText[]): void {
  for (const name of requirements.flatMap(({ text }) =>
    text
      .split(",")
      .flatMap((one) => requirementName(one.replace(/(?<=.)\u{FFFC}.*/u, "")) ?? (one === UNKNOWN ? "*" : [])),
  )) {
    refs.add({ kind: "supply", of: "python", name });
  }
}

const pip: Tool = {
  reads: "-c --constraint",
  writes: "-t --target -o --output-file",
  valued: "-e --editable -r --requirement --requirements -i --index-url --extra-index-url -f --find-links --python",
  switches: "-U --upgrade -q --quiet -v --user --system --pre --force-reinstall --break-system-packages",
  more(args, refs) {
    refs.paths(
      args.values("-r --requirement --requirements").filter(({ text }) => text !== "-"),
      { requirements: true, readAs: "requirements.txt" },
    );
    const [command, ...rest] = args.operands;
    if (command?.text !== "install") return;
    supply(refs, rest);
    const local = [...args.values("-e --editable"), ...sureOperands(args)].filter(({ text }) =>
      /^\.\.?\/[^*]+$/.test(text),
    );
    refs.paths(local.map((project) => ({ ...project, text: project.text.split("[")[0] ?? "" })));
  },
};

const ENVIRONMENT: Tool = {
  moves: "--directory -C --cwd",
  valued: `-w --with --with-editable --with-requirements --from --spec -p --python --extra --no-extra --group --only-group
    --no-group --project -P --package --env-file --index --default-index --index-url --extra-index-url --resolution
    --prerelease --cache-dir --config-file --exclude-newer --color -e --environment --manifest-path`,
  switches: `--frozen --locked --all-extras --all-groups --all-packages --dev --only-dev --isolated --active --exact -q
    --quiet -v --verbose --offline --refresh -U --upgrade --script -s -m --module`,
  stops: true,
};

/** `uv run`, `poetry run` and the like, which start a program in the project's environment. */
const RUN: Tool = {
  ...ENVIRONMENT,
  more(args, refs, call) {
    const [program] = args.operands;
    supply(refs, args.values("-w --with"));
    refs.paths(args.values("--with-requirements"), { requirements: true });
    if (!program) return;
    if (program.text.endsWith(".py")) sourceOperands(refs, args, [program]);
    else if (args.unsure.has(program)) refs.gap(program, AFTER_UNKNOWN_OPTION);
    // Hatch puts the name of an environment before a colon.
    else if (!program.text.includes(":")) call.run(args.operands, refs);
  },
};

const INSTALL: Tool = {
  more({ operands }, refs) {
    supply(refs, operands);
  },
};

export const PYTHON_TOOLS = byName<Tool>({
  "python pypy": interpreter({ valued: "-c -W -X", switches: "-u -B -E -I -O -P -s -S -b -q -v" }),
  coverage,
  pip,
  uvx: RUN,
  "conda mamba micromamba": {
    subcommands: { run: { ...RUN, valued: "-n --name -p --prefix", switches: "--live-stream" }, install: INSTALL },
  },
  "uv poetry pipenv pdm rye hatch pixi pipx": {
    ...ENVIRONMENT,
    subcommands: {
      run: RUN,
      pip,
      "add inject install": INSTALL,
      tool: { subcommands: { run: RUN, install: INSTALL } },
    },
  },
  "pytest py.test": pytest,
  mypy,
  ruff,
  "black isort flake8": {
    operands: "paths",
    reads: "--config --settings-path",
    valued: `-l --line-length --max-line-length --max-complexity --select --ignore --extend-ignore --exclude
      --extend-exclude --target-version --profile --skip`,
    switches: "--check --check-only --diff -q --quiet -v --verbose --count --statistics --show-source --exit-zero",
  },
  "pyright basedpyright": {
    operands: "paths",
    reads: "-p --project",
    valued: "--pythonversion --pythonplatform --level",
    switches: "--warnings --stats --outputjson",
  },
  pylint: {
    reads: "--rcfile",
    valued: "-d --disable -e --enable -j --jobs --fail-under --ignore",
    switches: "-E --errors-only",
    more(args, refs) {
      // It also takes the name of a module, even with a slash after it.
      const paths = args.operands.filter(({ text }) => /\/.|\.py$/.test(text));
      sourceOperands(refs, args, paths);
    },
  },
  codespell: { reads: "-I --ignore-words --config --toml" },
  "sphinx-build": {
    valued: "-b --builder -M -d --doctree-dir -D --define -j --jobs -t --tag -c -w",
    switches: "-W --fail-on-warning -n --nitpicky -E --fresh-env -a -T -q -v --keep-going --color",
    more(args, refs) {
      sourceOperands(refs, args, args.operands.slice(0, 1));
    },
  },
  bandit: {
    operands: "paths",
    reads: "-c --configfile",
    valued: "-f --format -o --output -x --exclude -s --skip",
    switches: "-r --recursive -l -i -q",
  },
  mkdocs,
  "tox pre-commit towncrier": { reads: "-c --conf --config --config-file" },
  yamllint: {
    operands: "paths",
    reads: "-c --config-file",
    valued: "-d --config-data -f --format",
    switches: "-s --strict",
  },
  nox: { reads: "-f --noxfile" },
  unittest: {
    reads: "-t --top-level-directory",
    valued: "-s --start-directory -p -k",
    more(args, refs) {
      // `-s` also takes the name of a package.
      coverageSources(refs, args.values("-s --start-directory"));
    },
  },
  "venv virtualenv": {
    valued: "-p --python",
    more({ operands }, refs) {
      refs.outputs(operands);
    },
  },
});
