import assert from "node:assert/strict";
import { test } from "node:test";
import { createRepo } from "../support/sandbox.js";
import { declaring, empty, expectStale } from "./support.js";

const HOOK = ".husky/pre-push";
const workflow = (steps) =>
  `on: push\njobs:\n  a:\n    steps:\n${steps.map((run) => `      - run: ${run}\n`).join("")}`;
const numbered = (count, entry) => Array.from({ length: count }, (_, index) => entry(index));

test("a miss is an error only where its tool, its base and its text are known", () => {
  expectStale({
    "package.json": declaring("jest expo", { workspaces: ["parts/*"], main: "expo/AppEntry" }),
    [HOOK]: "node --new-option maybe.js\nnode gone.js «error gone.js»",
    "parts/owned/package.json": `{ "scripts": { "a": "node a.js" } } «error parts/owned/a.js»`,
    "src/loose/package.json": `{ "scripts": { "a": "node a.js" } } «warning no workspace, lock file or command»`,
    "src/locked/package.json": `{ "scripts": { "a": "node a.js" } } «error src/locked/a.js»`,
    "src/locked/yarn.lock": "",
    "jest.base.config.js": `module.exports = { roots: ["<rootDir>/lib"] }; «warning takes this file in»`,
    "parts/owned/jest.config.js": `module.exports = require("../../jest.base.config.js");`,
  });
});

test("computed text is counted as not checked, and its marker is never printed", () => {
  const repo = createRepo({
    "package.json": `{ "workspaces": ["parts/*"] }`,
    ".github/workflows/ci.yml": workflow([
      "yarn workspace @mill/${{ matrix.part }} run test",
      "npm run test:${{ matrix.kind }}",
      'node "tools/$NAME.js"',
      "make build-$(uname)",
      "node path/to/script.js",
    ]),
    ...empty("parts/a/index.js"),
  });
  const { code, output } = repo.hygiene(["stale-config", "--verbose"]);
  assert.equal(code, 0);
  assert.equal(output.match(/ci\.yml:\d+: .*computed/g).length, 5);
  assert.doesNotMatch(output, /\u{FFFC}/u);
});

test("a file that a program writes, or whose name says that it is made, is no certain miss", () => {
  expectStale({
    Makefile: [
      "all:",
      "\tnode picked.js «warning tools/pick.py may write it»",
      "\tnode read.js «error»",
      "\tnode src/picked.js «error»",
      "\tnode react-clone/run.js «warning the name react-clone»",
      "\tnode src/table.generated.js «warning the name table.generated.js»",
      "\tnode cache/gone.js «error»",
    ].join("\n"),
    "tools/pick.py": `Path("picked.js").write_text(text)\n${"# more\n".repeat(20)}text = open("read.js").read()`,
    ...empty("src/a.js cache/a.js"),
  });
});

test("what its tool does not take for a path is not judged as one", () => {
  expectStale({
    [HOOK]: [
      "deno run test:unit",
      "pylint kiln/",
      "pylint kiln/gone.py «error»",
      "pytest --cov-config .coveragerc",
      "pytest --cov-config gone.ini «error»",
    ].join("\n"),
    "tox.ini": "[testenv]\ncommands =\n  pytest {posargs:-q \\\n    src}\n  pytest []\n",
    ...empty("src/kiln/__init__.py"),
  });
});

test("a path that spells the way from the root to its own folder may be meant from there", () => {
  const compose = (dockerfile) => `services:\n  a:\n    build:\n      context: .\n      dockerfile: ${dockerfile}\n`;
  expectStale({
    "trial/compose.yml": compose("trial/Dockerfile «warning written from the root»"),
    "other/compose.yml": compose("trial/Dockerfile «error»"),
    "trial/Dockerfile": "FROM scratch\n",
  });
});

test("a `cd` in one branch does not hold in the `else` beside it", () => {
  expectStale({
    [HOOK]:
      "if a; then\n  cd core\n  node gone.js «error core/gone.js»\nelif b; then\n  node run.js\nelse\n  node run.js\nfi",
    ...empty("core/a.js run.js"),
  });
});

test("a sample's miss is an error only where something shows that it is used where it lies", () => {
  expectStale({
    Makefile: "all:\n\tmake -C examples/run\n",
    "examples/run/Makefile": "all: gone.c «error»\n",
    "examples/idle/Makefile": "all: gone.c «warning is used where it lies»\n",
    "sample_files/compose.yml": "services:\n  a:\n    build: . «warning is used where it lies»\n",
    "examples/locked/package.json": `{ "scripts": { "a": "node a.js" } } «error»`,
    "examples/locked/yarn.lock": "",
  });
});

test("pnpm's --parallel runs a script in the members", () => {
  expectStale({
    "package.json": `{ "scripts": { "all": "pnpm --parallel run lint" } }`,
    "pnpm-workspace.yaml": "packages: [a]\n",
    "a/package.json": `{ "scripts": { "lint": "true" } }`,
  });
});

test("tests that run in a browser need no package for their environment", () => {
  const config = (rest) => `export default { test: { environment: "browser"${rest} } };`;
  expectStale({
    "package.json": declaring("vitest"),
    "vitest.config.js": config(", browser: { enabled: true }"),
    "vite.config.js": `${config("")} «error vitest-environment-browser»`,
  });
});

test("an action may write a file or install a plugin for the steps after it", () => {
  const job = (uses) => `on: push\njobs:\n  a:\n    steps:\n      - uses: ${uses}\n        with: { path: try.mjs }\n`;
  expectStale({
    "requirements.txt": "pytest\n",
    ".github/workflows/a.yml": `${job("a/write-file@v1")}      - run: node try.mjs\n      - run: node gone.mjs «error»`,
    ".github/workflows/b.yml": `${job("a/setup-micromamba@v1")}      - run: pytest --cov`,
    ".github/workflows/c.yml": `${job("a/greet@v1")}      - run: node try.mjs «error»\n      - run: pytest --cov «error»`,
  });
});

test("a recipe's quiet prefix and a goal that the shell expands are understood", () => {
  expectStale({
    Makefile: "Q = $(if $V,,@)\nall:\n\t$Q cd web && node gone.js «error web/gone.js»\n\tmake web/*",
    ...empty("web/a.js"),
  });
});

test("where there is a build, an entry point may be made from its namesake", () => {
  const manifest = (scripts) => `{ "module": "index.js", "main": "index.cjs", "scripts": ${scripts} }`;
  expectStale({
    "built/package.json": `${manifest('{ "build": "true" }')} «warning a build may make it»`,
    "plain/package.json": `${manifest("{}")} «error»`,
    ...empty("built/index.js plain/index.js"),
  });
});

test("a named config that is a symlink is counted as not checked", () => {
  const repo = createRepo({ [HOOK]: "mypy --config-file a.ini\n", "a.ini": { symlink: "b.ini" }, "b.ini": "" });
  assert.match(repo.hygiene(["stale-config", "--verbose"]).output, /a\.ini: not checked.*symlink/);
});

test("thousands of absent entry points are one warning", () => {
  const exports = Object.fromEntries(numbered(3000, (n) => [`./f${n}`, `./f${n}.js`]));
  const sources = Object.fromEntries(numbered(300, (n) => [`other${n}.js`, ""]));
  const { findings } = createRepo({ "package.json": JSON.stringify({ exports }), ...sources }).report(["stale-config"]);
  assert.match(findings.map(({ message }) => message).join(), /^no entry point .*3000 findings[^,]*$/);
});

test("a package whose entry points are all absent has no known base", () => {
  expectStale({
    "built/package.json": `{ "main": "a.js", "types": "a.d.ts", "scripts": { "build": "tsc" } }`,
    "gone/package.json": `{ "main": "a.js", "types": "a.d.ts" } «warning no entry point of gone/package.json»`,
    "half/package.json": `{ "main": "a.js", "types": "a.d.ts" } «error half/a.d.ts»`,
    "program/package.json": `{ "main": "index.js", "bin": "a.js", "files": ["a.js"] }`,
    ...empty("half/a.js program/a.js"),
  });
});

test("a bare word is an error where no program can have its name", () => {
  expectStale({
    "package.json": declaring("typescript some-tool"),
    [HOOK]: "pnpm tsc\npnpm types:check «error types:check»\npnpm frobnicate «warning may be a program»",
  });
});

test("YAML that only a strict parser rejects is no syntax error, and is still checked", () => {
  expectStale({
    "compose.yml": `services:\n  a:\n    command: [\n    "a",\n    ]\n    image: "a"# note\n    build: gone «error gone»`,
  });
  const repo = createRepo({ ".github/workflows/ci.yml": workflow(["node gone.js"]).replaceAll("\n", "\r") });
  assert.deepEqual(
    repo.report(["stale-config"]).findings.map(({ rule }) => rule),
    ["stale-config/missing-path"],
  );
});

test("where most of a folder or file fails in one way, one warning names the cause", () => {
  const samples = numbered(9, (n) => [`kits/k${n}/package.json`, `{ "scripts": { "a": "node a.js" } }`]);
  const repo = createRepo({
    "package.json": `{ "workspaces": ["kits/*"] }`,
    CODEOWNERS: numbered(12, (n) => `/part${n}/ @mill/team`).join("\n"),
    ...Object.fromEntries(samples),
  });
  const { findings } = repo.report(["stale-config"]);
  assert.deepEqual(
    findings.map(({ severity, subject }) => `${severity} ${subject}`),
    ["warning CODEOWNERS", "warning kits"],
  );
  const entries = findings.map(({ help }) => /`ignore: \[(\{ check: stale-config, .*)\]`/.exec(help)[1]);
  repo.commit({ "hygiene.yaml": `ignore: [${entries.join(", ")}]\n` });
  assert.deepEqual(repo.report(["stale-config"]).findings, []);
});

test("an example that is meant to be copied, and a page that teaches a tool, are no certain fault", () => {
  expectStale({
    "examples/compose.yml":
      "services: { a: { build: { context: ., dockerfile: Dockerfile } } } «warning is used where it lies»",
    justfile: "build:\n  true",
    "Makefile.common": "proto:\n\t./scripts/proto.sh «warning may share this file»",
    "README.md": numbered(5, (n) => `Run \`just lesson${n}\`.`).join("\n"),
    ...empty("Dockerfile"),
  });
});

test("what a build, a download or an unlocked dependency may supply is no error", () => {
  expectStale({
    "package.json": declaring("jest eslint", { main: "src/index.js", bin: "cli.js" }),
    "tsconfig.json": `{ "compilerOptions": { "types": ["node", «warning no lock file»\n"gone"] } } «error gone»`,
    "src/generators/app/.postcssrc.json": `{ "plugins": { "postcss-a": {} } } «warning may be a template»`,
    Dockerfile: "FROM scratch\nCOPY kiln /usr/bin/ «warning a build may»\nCOPY conf /etc/kiln «error conf»",
    "image/Dockerfile": "FROM scratch\nCOPY data.db /",
    ".github/workflows/ci.yml": `
      on: push
      jobs:
        a:
          steps:
            - { uses: actions/download-artifact@v4, with: { path: image } }
            - run: docker build image`,
    ...empty("src/index.ts cli.js"),
  });
});

test("the words that describe a command on a page are no arguments", () => {
  expectStale({
    Makefile: "lint:\n\ttrue\n",
    "CONTRIBUTING.md":
      "```\nmake lint - check the style\nmake lint    Check the style\nmake gone -> all «warning gone»\n```",
  });
});

test("a local action is looked for where the job checks the repository out", () => {
  expectStale({
    ".github/workflows/site.yml": `
      on: push
      jobs:
        a:
          steps:
            - { uses: actions/checkout@v4, with: { repository: mill/site } }
            - { uses: actions/checkout@v4, with: { path: kiln } }
            - uses: ./kiln/.github/actions/own
            - uses: ./.github/actions/theirs
            - uses: ./.github/actions/own «warning did you mean ./kiln/.github/actions/own»`,
    ...empty(".github/actions/own/action.yml"),
  });
});

test("a missing folder is reported once, not with each path in it", () => {
  expectStale({ [HOOK]: "cd gone «error gone does not exist»\nnode a.js\nnode b.js" });
});

test("an indirect package is reported once in a file, and not where pnpm hoists it", () => {
  const workspace = (root, mark) => ({
    [`${root}/package.json`]: "{}",
    [`${root}/pnpm-workspace.yaml`]: "packages: [a, b]",
    [`${root}/a/package.json`]: declaring("eslint-plugin-kiln"),
    [`${root}/b/package.json`]: "{}",
    [`${root}/b/.eslintrc.yml`]: `extends:\n  - plugin:kiln/one ${mark}\n  - plugin:kiln/two`,
  });
  expectStale({
    ...workspace("strict", "«warning indirect-package»"),
    ...workspace("flat", ""),
    "flat/.npmrc": "node-linker=hoisted\n",
  });
});

test("a path is looked up as its tool does", () => {
  expectStale({
    "package.json": declaring("vite jest @nx/webpack @nx/react nx"),
    [HOOK]: "vite build --config vite.demo.config\nvite --config vite.old.config «error vite.old.config»",
    "conf/jest.config.js": `
      module.exports = { projects: [{ rootDir: ".", roots: ["<rootDir>/src",
        "<rootDir>/gone"] }] }; «error gone»`,
    "app/project.json": `{ "targets": { "build": { "executor": "@nx/webpack:webpack",
      "options": { "webpackConfig": "@nx/react/plugins/webpack" } } } }`,
    ".github/labeler.yml": `"area: diff":\n  - /diff/i`,
    ...empty("vite.demo.config.ts src/a.js"),
  });
});

test("what a build or the caller may bring is no certain fault", () => {
  expectStale({
    Makefile: "all:\n\tpython shop.pyz «warning a build may make it»\n\tpython shop.py «error shop.py»",
    "tox.ini": "[testenv]\ncommands = pytest {posargs:made}/unit {posargs:tests} «error tests»",
    "deploy/Dockerfile": `FROM debian
      COPY tools/start.sh /
      COPY ./drivers/disk /disk «warning no tracked command»
      COPY tools/stop /stop «error tools/stop»
      COPY conf/disk.ini / «error conf/disk.ini»`,
    "deploy/tools/start.sh": "",
  });
});

test("a plugin that is named like the one which adds a flag may add it too", () => {
  expectStale({
    "pyproject.toml": `[project]
      name = "shop"
      dependencies = ["pytest", "pytest-rocket", "pytest-timeout-plus", "pytest-env", "pytest-mock"]
      [tool.pytest.ini_options]
      addopts = [
        "--disable-socket", «warning pytest-rocket may add»
        "--timeout=5", «warning pytest-timeout-plus may add»
        "--no-cov", «error pytest-cov»
      ]`,
  });
});

test("a program that an image makes executable or starts may be built into its context", () => {
  expectStale({
    Dockerfile: `FROM debian
      COPY --chmod=755 helper /app/ «warning a build may put the program there»
      COPY server /app/ «warning a build may put the program there»
      COPY --chmod=755 start.sh /app/ «error start.sh»
      COPY assets /app/ «error assets»
      ENTRYPOINT ["/app/server", "assets"]`,
  });
});

test("a dead pattern in exports is reported only where the package is published from its own folder", () => {
  const exports = `{ ".": "./index.js", "./*": "./esm/*.mjs" }`;
  expectStale({
    "built/package.json": `{ "scripts": { "build": "tsc" }, "exports": ${exports} }`,
    "plain/package.json": `{ "exports": ${exports} } «warning esm/*.mjs»`,
    "built/src/index.ts": "",
    "plain/index.js": "",
  });
});

test("a Dockerfile at the root that is built with an unknown context needs a source that shows the context", () => {
  expectStale({
    Makefile: "all:\n\tdocker build -f Dockerfile $$STAGE\n\tdocker build -f Dockerfile.web $$STAGE",
    Dockerfile: "FROM debian\nCOPY app.ini / «warning with which context»",
    "Dockerfile.web": "FROM debian\nCOPY Makefile app.ini / «error app.ini»",
  });
});

test("what a comment tells its reader to bring, or a machine's set-up names, is no certain miss", () => {
  const service = (name, mark) => `  ${name}:\n    build: ./${name}/app «${mark}»\n`;
  expectStale({
    "compose.yaml": `# First: git clone https://example.org/mill/addons.git\n# The oven is slow.\nservices:\n${service("addons", "warning to supply addons")}${service("oven", "error")}`,
  });
  expectStale({
    "requirements.txt": "mkdocs",
    "mkdocs.yml": "theme:\n  name: material «warning hack/docs.Dockerfile names it»\nplugins:\n  - minify «error»",
    "hack/docs.Dockerfile": "FROM mill/mkdocs-material:9",
    ...empty("docs/index.md"),
  });
});

test("xargs fills in its own mark, and Vitest takes a reporter's path with no dot before it", () => {
  expectStale({
    [HOOK]: "ls | xargs -I % make -C % clean\nls | xargs -I % node gone.js % «error gone.js»",
    "package.json": declaring("vitest"),
    "vitest.config.js": `export default { test: { reporters: ["tools/report.js",\n"tools/gone.js"] } }; «error tools/gone.js»`,
    ...empty("tools/report.js"),
  });
});

test("a pnpm workspace needs no manifest at its root", () => {
  expectStale({
    "pnpm-workspace.yaml": "packages: [parts/*]",
    "parts/a/package.json": `{ "scripts": { "build": "tsc" } }`,
    [HOOK]: "pnpm -r run build\npnpm run build «error has no package.json»",
  });
});

test("a helper's bare string is no setting, and an action that sets up nothing may write its version file", () => {
  const step = (action, input) => `      - uses: ${action}\n        with:\n          ${input}\n`;
  expectStale({
    "package.json": declaring("vitest"),
    "vitest.config.js": `export default { test: { projects: [...defineTests("mill"),\n"./gone.js"] } }; «error gone.js»`,
    ".github/workflows/ci.yml":
      "on: push\njobs:\n  a:\n    steps:\n" +
      step("mill/setup-tea@v1", "version-file: .tea-version «error»") +
      step("actions/setup-node@v4", "node-version-file: .nvmrc «error»") +
      step("mill/bump@v1", "version-file: ./new.json «warning may not read this input»") +
      step("mill/bump@v1", 'skip-config-file: "true"'),
  });
});

test("a package for one platform gets its program from a release", () => {
  const manifest = (more) => `{ "name": "kiln", "bin": { "kiln": "bin/kiln" }${more} }`;
  expectStale({ "package.json": manifest(`, "os": ["linux"], "cpu": ["x64"]`) });
  expectStale({ "package.json": `${manifest(`, "os": ["linux"]`)} «error bin/kiln»` });
});

test("what an earlier action brings is not checked, and pip's extras are no part of a path", () => {
  const uses = (...actions) =>
    `on: push\njobs:\n  a:\n    steps:\n${actions.map((one) => `      - uses: ${one}\n`).join("")}`;
  expectStale({
    ".github/workflows/ci.yml": uses("mill/oven@v1", "./.github/oven/light", "./.github/kettle/boil «error»"),
    ".readthedocs.yaml": "python:\n  install:\n    - path: .[docs]\n    - path: gone[docs] «error gone»",
    "package.json": `{ "commitlint": { "extends": ["@mill/rules"] } } «error @mill/rules is not a declared»`,
  });
});

test("Vitest finds a TypeScript file by its compiled name, which Jest does not, and Zensical needs no theme", () => {
  expectStale({
    "package.json": declaring("vitest jest"),
    "vitest.config.js": `export default { test: { setupFiles: "./setup.js" } };`,
    "jest.config.js": `export default { setupFiles: ["./setup.js"] }; «error setup.js»`,
    "requirements.txt": "mkdocs\nzensical",
    "mkdocs.yml": "theme:\n  name: material",
    ...empty("setup.ts docs/index.md"),
  });
});

test("a job that is off, runs on other branches or finds its machine's files has no certain miss", () => {
  const job = (name, setting, mark) => `  ${name}:\n    ${setting}\n    steps:\n      - run: ./${name}.sh ${mark}\n`;
  const onBranch = (name, mark) => `on:\n  push:\n    branches: [${name}]\njobs:\n${job("a", "name: a", mark)}`;
  expectStale({
    ".github/workflows/a.yml": `on: push\njobs:\n${job("a", "if: false", "«warning»")}${job("b", "runs-on: self-hosted", "")}${job("c", "if: true", "«error»")}`,
    ".github/workflows/b.yml": onBranch("gh-pages", "«warning only on other branches»"),
    ".github/workflows/c.yml": onBranch("gh-pages, main", "«error»"),
  });
});

test("a Go module's path is no file, and a program may copy a file or make its folder", () => {
  expectStale({
    [HOOK]: [
      "go install mill.dev/oven/toc.go",
      "go run cmd/gone.go «error»",
      "node site/main.js «warning tools/a.py may write it»",
      "node stage/run.js «warning tools/a.py may write it»",
      "docker build -f bundle.Dockerfile . «warning suggests that it is made»",
    ].join("\n"),
    "tools/a.py": `shutil.copy(source, "site/main.js")\n${"# more\n".repeat(30)}os.makedirs("stage")`,
  });
});

test("what Bun's bundler and Hatch's version hook write is generated", () => {
  expectStale({
    [HOOK]: "bun build ./a.ts --outfile b.js\nnode b.js\nnode c.js «error»",
    "pyproject.toml": '[tool.hatch.version]\npath = "v.py"\n[tool.hatch.build.hooks.version]\npath = "v.py"',
    ...empty("a.ts"),
  });
});

test("a test runner's config may be written from the root too", () => {
  expectStale({
    "package.json": declaring("jest"),
    "parts/jest.config.js": `module.exports = { roots: ["parts"], «warning written from the root»
      setupFiles: ["<rootDir>/parts/setup.js", «warning written from the root»
      "<rootDir>/parts/gone.js"] }; «error»`,
    ...empty("parts/setup.js"),
  });
});

test("Node finds a TypeScript source by its compiled name only with a loader", () => {
  expectStale({
    "package.json": declaring("ts-node dotenv"),
    [HOOK]: "node --loader=ts-node/esm ./run.js\nnode -r dotenv/config ./walk.js «error walk.js»",
    ...empty("run.ts walk.ts"),
  });
});

test("a linter's action may bring a package, a tsconfig may make it an alias, and a release may build a program", () => {
  const files = (declared, mark) => ({
    "package.json": declaring(declared),
    ".github/workflows/ci.yml": "on: push\njobs:\n  a:\n    steps:\n      - uses: mill/commitlint-action@v6",
    ".commitlintrc.json": `{ "extends": ["@commitlint/config-conventional"] } «${mark}»`,
    ".prettierrc.json": `{ "plugins": ["prettier-plugin-sh"] } «error»`,
  });
  expectStale(files("vitest", "warning the action mill/commitlint-action may bring it"));
  expectStale(files("@commitlint/cli", "error"));
  expectStale({
    "package.json": declaring("vitest"),
    "tsconfig.json": `{ "compilerOptions": { "paths": { "@own/*": ["src/*"] } } }`,
    "vitest.config.ts": `import "@own/a"; «warning makes it an alias»\nimport "bun";\nimport "src/a"; «warning a file has that path»\nimport "@other/a"; «error»`,
    Dockerfile: "FROM a\nCOPY kiln / «warning a build may make»\nCOPY conf / «error»",
    ...empty("src/a.ts cmd/kiln/main.go"),
  });
});

test("a Windows path is not checked, and the rest of its command is", () => {
  expectStale({ [HOOK]: String.raw`shellcheck tools\a.sh gone.sh «error gone.sh»` });
  expectStale({ [HOOK]: String.raw`cd tools\win && node a.js` });
  const scripts = { a: String.raw`pwsh -File .\tools\copy.ps1`, b: "pwsh -File ./tools/gone.ps1" };
  expectStale({ "package.json": `${JSON.stringify({ scripts })} «error tools/gone.ps1»` });
});
