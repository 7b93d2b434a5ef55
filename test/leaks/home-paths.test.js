import assert from "node:assert/strict";
import test from "node:test";
import { expectFindings } from "../support/expect.js";
import { FAKE_ACCOUNT as WHO, fakeHome } from "../support/fakes.js";
import { createRepo } from "../support/sandbox.js";

const [LINUX, MAC] = [fakeHome(), fakeHome("Users")];
const marked = (mark, lines) => lines.map((line) => `${line} ${mark}`).join("\n");

test("a home is found in every way that it is written", () => {
  expectFindings("home-paths", {
    "a.conf": marked("«error home-paths/home-folder»", [
      `#!${LINUX}/.venv/bin/python`,
      `cd ${LINUX}`,
      `It is in ${MAC}.`,
      `PATH=/usr/bin:${MAC}/bin`,
      `cc -I${LINUX}/include`,
      `cc -Wl,-rpath,${LINUX}/lib`,
      `--prefix=${LINUX}/opt`,
      `\${DATA:-${LINUX}/data}`,
      `scp a host:${LINUX}/`,
      `"first\\n${LINUX}/a"`,
      `"${LINUX.replaceAll("/", "\\/")}\\/a"`,
      `<string>${MAC}</string>`,
      `<localRepository>${LINUX}/m2</localRepository>`,
      `[notes](${MAC}/notes.md)`,
      `[notes](${LINUX}/src/notes.md)`,
      `import a from "${LINUX}/a.js";`,
      `at run (${MAC}/a.js:1:2)`,
      `file://${LINUX}/a`,
      `sqlite:///${LINUX}/a.db`,
      `http://localhost:5173/@fs${MAC}/a.js`,
      encodeURIComponent(`file://${MAC}/a`),
      `/var${LINUX}/a`,
      `/data${LINUX}/.cache`,
      `<cwd>${LINUX}/a</cwd>`,
      `a = { path = "${LINUX}/rust/a" }`,
      `"path": "${LINUX}/app", "b": 1`,
      `"a": "link:${LINUX}/a"`,
      `destination: ${LINUX}/{a,b}`,
      `路径${LINUX}下`,
      `${LINUX}/a`.replaceAll("/", "\\u002F"),
      `${MAC.replaceAll("/", "\\")}\\AppData`,
      `/c${MAC.toLowerCase()}/Desktop`,
      `/Volumes/Disk${MAC}/a`,
      `"../../..${MAC}/Documents/a.ts"`,
      `C:${MAC.replaceAll("/", "\\")}\\src`,
      `"d:${MAC.toLowerCase().replaceAll("/", "\\\\")}\\\\src"`,
      `C:${MAC}/src`,
      `file:///C:${MAC}/src`,
      `file:///c%3A${MAC}/src`,
      `/mnt/c${MAC}/src`,
      `/cygdrive/c${MAC}/src`,
      `/c${MAC}/src`,
      `\\\\wsl$\\Ubuntu${LINUX.replaceAll("/", "\\")}\\src`,
      ["C:", "Documents and Settings", WHO, "a"].join("\\"),
      ["C:", "Users", "Åsa Öberg", "a"].join("\\"),
      ["", "home", "m.hauser", "a"].join("/"),
    ]),
  });
});

test("a symlink's target is read", () => {
  const { findings } = createRepo({ current: { symlink: `${LINUX}/builds/7` } }).report(["home-paths"]);
  assert.deepEqual(
    findings.map(({ path, subject }) => [path, subject]),
    [["current", LINUX]],
  );
});

test("placeholders, variables, service accounts, routes and imports are no homes", () => {
  const accounts =
    "you user user2 my-user YOUR_NAME johndoe John.Doe x $USER ${USER} <name> {name} * ... runner node ec2-user web-service";
  expectFindings("home-paths", {
    "a.txt": [
      ...accounts.split(" ").map((account) => `/home/${account}/a /Users/${account}/a C:\\Users\\${account}\\a`),
      "C:\\Users\\%USERNAME%\\a C:\\Users\\Public\\a C:\\Users\\All Users\\a C:\\Users\\RUNNER~1\\a /Users/Shared/a",
      `/users/${WHO} https://corp.net${LINUX} https://corp.net/v2${MAC} http://localhost:80${LINUX}`,
      `GET ${MAC}`,
      `app.get("${LINUX}", handler); router.push('${LINUX}/a')`,
      `<a href="${LINUX}">[a](${LINUX}/page) "${LINUX}/:id" "requestUri": "${MAC}"`,
      `import a from "..${LINUX}"; "../..${LINUX}/a" "@${LINUX}" "~${LINUX}" "src${LINUX}"`,
      `$ROOT${LINUX} \${root}${LINUX} <root>${LINUX} **${LINUX}x*`,
      `${LINUX}:\n  get:`,
      "/home/timeline /home/categories /Users/ForgotPassword /home/admin下 /home/john-john /home/first.last /home/hadoop-examples.jar",
      "C:\\Users\\Your Name\\a C:\\Users\\用户名\\a",
      "/home/dashboard /home/index.html /home/Banner.vue /Users/2819c223-7f76",
    ].join("\n"),
  });
});

test("what is only probable is a warning", () => {
  expectFindings("home-paths", {
    "test/a.txt": `${LINUX}/a «warning test data»`,
    "vendor/a.txt": `${LINUX}/a «warning another project»`,
    "tests_functional/a.py": `"${LINUX}/a" «warning test data»`,
    "src/jvmTest/A.kt": `"${LINUX}/a" «warning test data»`,
    "src/latest/A.kt": `"${LINUX}/a" «error»`,
    "locales/pt.json": `{ "hint": "${MAC}/a" } «warning may be made up»`,
    "Picker.stories.tsx": `const path = "${MAC}/a"; «warning may be made up»`,
    "box.go": `container.Copy("${LINUX}/a") «warning handles containers»\nopen("${LINUX}/src/a") «error»`,
    "b.ts": `open("${MAC}/a"); «error»\nif (import.meta.vitest) {\n  open("${MAC}/a"); «warning»\n}`,
    "routes.js": `{ path: "${LINUX}" } «warning page of a site»`,
    "menu.conf": marked("«warning page of a site»", [`${LINUX}-gallery`, ["", "home", "nutrition"].join("/")]),
    "run.sh": `docker run -v data:${LINUX}/.cache a «warning container»\ndocker run -v ${LINUX}/a:/a a «error»`,
    "mounts.json": `"type=bind,source=${MAC}/a,", «error»\n"source=a,target=${LINUX}/.ssh" «warning container»`,
    "mounts.yml": `- source: a\n  target: ${LINUX}/.ssh «warning container»`,
    "a.md": `a folder, e.g. \`${MAC}/a\` «warning made-up example»`,
    "a.conf": `${MAC}/path/to/a «warning made-up example»`,
    "a.js": `"${["", "Users", "steve", "project"].join("/")}/a" «warning made-up example»\n"${MAC}/project/a" «error»`,
    "a.rs": `const A: &str = "${LINUX}"; «error»\n#[cfg(test)]\nmod tests {\n"${LINUX}" «warning»\n}`,
    "cmd/kettle/run.sh": `cd ${["", "home", "kettle"].join("/")} «warning service account»`,
    Dockerfile: `WORKDIR ${["", "home", "skillet"].join("/")} «warning service account»`,
    "start.sh": `cd ${["", "home", "skillet"].join("/")} «warning service account»`,
    "issues.json": `[{ "body": "Traceback:\\n  File \\"${MAC}/a.py", «warning output»\n  "cwd": "${MAC}/a" }] «error»`,
    "test/kettle.sh": `cd ${["", "home", "kettle"].join("/")}`,
  });
});

const notebook = (cell) => `{ "cells": [\n{ ${cell} }\n] }`;
const REMARKS = {
  "a.md": `\`\`\`sh\ncd ${LINUX}/a «»\n\`\`\``,
  "docs_src/roots/first.py": `root = "file://${LINUX}/a" «»`,
  "examples/a.js": `open("${MAC}/a") «»`,
  "README.md.ejs": `It is in ${MAC}/a «»`,
  "book/a.asc": `It is in ${MAC}/a «»`,
  "docs/content/a.yml": `input: ${LINUX}/a «»`,
  "help.py": `HELP = dedent("""\n    You can name the roots on the command line:\n\n    kiln ${LINUX} «»\n""")`,
  "help.go": `Example: heredoc.Doc(\`\n  kiln ${LINUX}/a «»\n\`)`,
  "manual.yml": `- title: a\n  body: |\n    Given:\n\n        ${LINUX}/a «»`,
  "kiln.1.prebuilt": `.TH KILN 1\n${LINUX}/a «»`,
  "option.py": `desc = """\n    Folders to add.\n    ${LINUX}/a «»\n"""`,
  "a.rst": `It is in ${MAC}/a «»`,
  "a.txt": `I keep it in ${MAC}/a for now «»`,
  "build.log": `${LINUX}/a «»`,
  "a.sh": `# cd ${LINUX}/a «»`,
  "b.sh": `cd "$A" # was ${LINUX}/a «»`,
  "a.js": `/**\n * Throws:\n *   at f (${LINUX}/a.js:4:2) «»\n */`,
  "a.c": `/* Built\n   in ${LINUX}/a «»\n*/`,
  "a.go": `f("a") // ${LINUX}/a «»`,
  "a.py": `def f():\n    """Reads\n    ${LINUX}/a «»\n    """`,
  "a.sql": `-- from ${LINUX}/a «»`,
  "a.ini": `; ${LINUX}/a «»`,
  "a.xml": `<!--\n  ${LINUX}/a «»\n-->`,
  "a.wasm": `\0${LINUX}/a.rs «»`,
  "a.ipynb": notebook(`"cell_type": "code", "outputs": [{ "text": ["${LINUX}/a"] }], "source": [] «»`),
  "b.ipynb": notebook(`"cell_type": "markdown", "source": ["${LINUX}/a"] «»`),
};
const remarks = (mark) =>
  Object.fromEntries(Object.entries(REMARKS).map(([path, text]) => [path, text.replace("«»", mark)]));

test("in prose, comments and output a home is a warning, unless the account is this machine's", () => {
  expectFindings("home-paths", remarks("«warning may be made up»"));
  expectFindings("home-paths", remarks("«error»"), { env: { USER: WHO } });
});

test("what only looks like a comment or prose is code", () => {
  expectFindings("home-paths", {
    "a.c": `/* a */\n#include "${LINUX}/a.h" «error»\n#define A "${LINUX}" «error»`,
    "job.sh": `#SBATCH --output=${LINUX}/a «error»\nls a/* && echo "a # b" ${LINUX}/a «error»\ngit log -- ${LINUX} «error»`,
    "a.js": `glob("src/**/*.js", "http://a", "${LINUX}") «error»`,
    "a.py": `def f():\n    """Doc."""\n    a = "${LINUX}" «error»\n    b = """\n    ${LINUX} «error»\n    """`,
    "a.ipynb": notebook(`"cell_type": "code", "outputs": [], "source": ["open('${LINUX}/a')"] «error»`),
    "CMakeLists.txt": `set(A B ${LINUX}/a CACHE PATH "") «error»`,
    "ci.yml": `- description: |\n    a\n  run: |\n    cd ${LINUX}/a «error»`,
    "b.go": `Long: \`a\nb\`,\nRoot: "${LINUX}/a" «error»`,
    "docs/conf.py": `path.append("${LINUX}/a") «error»`,
    "docs/mkdocs.yml": `site_dir: ${LINUX}/a «error»`,
    "Makefile.in": `A = ${LINUX}/a «error»`,
    "files.txt": `${LINUX}/a.png «error»`,
  });
});

test("an account's error is reported once a line, and its warning once a file", () => {
  const other = ["", "home", "kvale"].join("/");
  const { report } = expectFindings("home-paths", {
    "a.sh": `cp ${LINUX}/a ${MAC}/b ${other}/c # ${LINUX} «error ${LINUX}» «error ${other}»\ncd ${LINUX} «error»`,
    "b.md": `${LINUX}/a «warning 2 more lines»\n${MAC}/b\n${LINUX}/c ${other}/a «warning ${other}»`,
  });
  const [{ column, endColumn }] = report.findings;
  assert.deepEqual([column, endColumn], [4, 4 + LINUX.length]);
});

test("an account that the repository creates, or allows, is no person", () => {
  const home = (account) => ["", "home", account, "app"].join("/");
  expectFindings("home-paths", {
    "hygiene.yaml": "home-paths: { allow: [DeployBot] }",
    "docker/api.Dockerfile": `
      ARG NAME=teapot
      RUN useradd -m -s /bin/sh -g ${WHO} \\
          kettle && adduser --disabled-password --gecos "" \${NAME}
      USER saucer:saucer
    `,
    ".devcontainer/devcontainer.json": '{ "remoteUser": "whisk", "containerUser": "sieve" }',
    "compose.yaml": 'services:\n  a:\n    user: "grater:grater"',
    "hosts.yml": `all:\n  user: ${WHO}`,
    "setup.sh": `useradd ladle\ncd ${home("ladle")}`,
    "a.sh": [
      ...["kettle", "teapot", "saucer", "whisk", "sieve", "grater", "deploybot"].map(home),
      `${home("ladle")} «error»`,
      `${LINUX} «error»`,
      `${["", "Users", "kettle"].join("/")} «error»`,
    ].join("\n"),
  });
});

test("this machine's account name is found as a whole word, except as credit", () => {
  const files = {
    "log.md": [
      marked("«error home-paths/account-name»", [
        `Started by ${WHO} at noon.`,
        `${WHO}@laptop:~$ ls`,
        `ssh -p 22 ${WHO}@build.corp.net`,
        `/tmp/pytest-of-${WHO}/a`,
        `"a\\n${WHO.toUpperCase()}_DB"`,
        `drwxr-xr-x 2 ${WHO} staff`,
      ]),
      `${LINUX}/a «error home-paths/home-folder»`,
      `x${WHO} ${WHO}s`,
      `Ask @${WHO}, or write to ${WHO}@corp.net.`,
      `[${WHO}](https://github.com/${WHO}) git@github.com:${WHO}/a.git ${WHO}.github.io`,
      `uses: ${WHO}/action@v1`,
      `Copyright 2026 ${WHO}`,
      `Signed-off-by: ${WHO}`,
    ].join("\n"),
    "package.json": `{\n  "author": {\n    "name": "${WHO}"\n  },\n  "db": "${WHO}" «error»\n}`,
    "Chart.yaml": `maintainers:\n  - name: ${WHO}\nuser: ${WHO} «error»`,
    AUTHORS: WHO,
    "LICENSE.md": WHO,
  };
  expectFindings("home-paths", files, { env: { LOGNAME: WHO } });
});

test("a short or generic account name is not looked for", () => {
  const repo = createRepo({ "a.txt": "mko ubuntu martin" });
  assert.equal(repo.hygiene(["home-paths"], { env: { USER: "mko", LOGNAME: "ubuntu", USERNAME: "martin" } }).code, 0);
});

test("the value of a key that only shows or explains is prose", () => {
  expectFindings("home-paths", {
    "a.yaml": `example:\n  - 'R /'\n  - '+ ${MAC}' «warning may be made up»\nroot: ${MAC}/a «error»`,
    "b.yaml": `hint: ${MAC}/a «warning may be made up»\nexamples:\n  root: ${MAC}/a «error»`,
    "c.json": `{ "example": "${MAC}/a", «warning may be made up»\n"help": "none", "root": "${MAC}/a" } «error»`,
    "d.tsx": `<input placeholder="${MAC}/a" /> «warning may be made up»`,
  });
});

test("an account that the README's title names may be the project's own, and a source file's name is no account", () => {
  expectFindings("home-paths", {
    "README.md": `# Stacks for ${WHO}`,
    "a.env": `A=${LINUX}/src/a «warning own service account»\nB=${MAC}/src/a «error»`,
    "b.zig": `open("${LINUX}.zig");`,
  });
  expectFindings("home-paths", { "README.md": `# ${WHO}'s stacks`, "a.env": `A=${LINUX}/src/a «error»` });
});

test("a deployment's account and made-up data are warnings, and an account that ends in its role is nobody", () => {
  expectFindings("home-paths", {
    "chart/values.yaml": `data: ${LINUX}/data «warning another machine»\ncode: ${LINUX}/Desktop «error»`,
    "mock-data.ts": `"${MAC}/a" «warning test data»`,
    "open.feature": `Given "${MAC}/a" «warning test data»`,
    "a.sh": `cd ${["", "home", "mluser"].join("/")}/a`,
    "b.sh": marked("«error»", [
      `cd ${LINUX}admin/a`,
      `cd ${MAC}.c/a`,
      ...["hauser", "clouser", "kali"].map((name) => `cd ${["", "home", name].join("/")}/a`),
    ]),
  });
});

test("an account that the README's title names still stops a change", () => {
  const repo = createRepo({ "README.md": `# Stacks for ${WHO}` });
  repo.write({ "a.env": `A=${LINUX}/src/a` });
  repo.git("add", "-A");
  assert.deepEqual(
    repo.report(["home-paths", "--staged"]).findings.map(({ severity }) => severity),
    ["error"],
  );
});

test("a file named stdout and a line of an Elixir session are output", () => {
  expectFindings("home-paths", {
    "run/stdout": `at ${MAC}/a «warning may be made up»`,
    "a.ex": `iex> open("${MAC}/a") «warning may be made up»\nopen("${MAC}/a") «error»`,
  });
});
