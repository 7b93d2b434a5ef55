import assert from "node:assert/strict";
import test from "node:test";
import { expectFindings } from "../support/expect.js";
import { FAKE_ACCOUNT as WHO, fakeHome } from "../support/fakes.js";
import { createRepo } from "../support/sandbox.js";

const [LINUX, MAC] = [fakeHome(), fakeHome("Users")];
const marked = (mark, lines) => lines.map((line) => `${line} ${mark}`).join("\n");

test("a home is found in every way that it is written", () => {
  expectFindings("home-paths", {
    "a.txt": marked("«error home-paths/home-folder»", [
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
      "/home/timeline /home/categories /Users/ForgotPassword /home/admin下 /home/first.last /home/hadoop-examples.jar",
      "C:\\Users\\Your Name\\a C:\\Users\\用户名\\a",
      "/home/dashboard /home/index.html /home/Banner.vue /Users/2819c223-7f76",
    ].join("\n"),
  });
});

test("what is only probable is a warning", () => {
  expectFindings("home-paths", {
    "test/a.txt": `${LINUX}/a «warning test data»`,
    "vendor/a.txt": `${LINUX}/a «warning another project»`,
    "routes.js": `{ path: "${LINUX}" } «warning page of a site»`,
    "menu.txt": marked("«warning page of a site»", [`${LINUX}-gallery`, ["", "home", "nutrition"].join("/")]),
    "run.sh": `docker run -v data:${LINUX}/.cache a «warning container»\ndocker run -v ${LINUX}/a:/a a «error»`,
    "a.go": `// Examples:\n//  - ./a\n//  - ${MAC}/a «warning made-up example»`,
    "a.md": marked("«warning made-up example»", [`a folder, e.g. \`${MAC}/a\``, `${MAC}/path/to/a`]),
    "a.rs": `/// Reads ${LINUX}/a. «warning»\nconst A: &str = "${LINUX}"; «error»\n#[cfg(test)]\nmod tests {\n"${LINUX}" «warning»\n}`,
    "cmd/kettle/run.sh": `cd ${["", "home", "kettle"].join("/")} «warning service account»`,
  });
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
    "setup.sh": `useradd ladle\ncd ${home("ladle")}`,
    "a.sh": [
      ...["kettle", "teapot", "saucer", "deploybot"].map(home),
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
