import assert from "node:assert/strict";
import { test } from "node:test";
import { expectPrograms, gapsOf } from "./support.js";

test("every JavaScript spawner is read", () => {
  expectPrograms({
    "node.mjs": `
      import cp, { exec, execFile, fork, spawn as start } from "node:child_process";
      import util, { promisify } from "node:util";
      start("aa", ["x"]); «error aa»
      cp.execSync("bb x | cc > out"); «error bb» «error cc»
      cp.spawnSync("dd1 && dd2", { shell: true }); «error dd1» «error dd2»
      const run = promisify(execFile);
      await run("ee"); «error ee»
      await util.promisify(exec)("ff -v"); «error ff»
      cp["execFileSync"]("gg"); «error gg»
      cp?.spawn?.("hh"); «error hh»
      start.call(null, "ii"); «error ii»
      start.apply(null, ["jj", []]); «error jj»
      start.bind(null, "kk")(["x"]); «error kk»
      (0, cp.spawn)("ll"); «error ll»
      fork("worker.js");`,
    "execa.mjs": `
      import { $, execa, execaCommand, execaNode, execaSync, parseCommandString } from "execa";
      await execa("aa", ["x"]); «error aa»
      await execa\`bb x\`; «error bb»
      await execa({ cwd })\`cc x\`; «error cc»
      await $.sync\`dd1\`; «error dd1»
      execaSync("ee"); «error ee»
      await execaCommand("ff x"); «error ff»
      const quiet = $({ stdio: "ignore" });
      await quiet\`gg\`; «error gg»
      await execa("cat").pipe("hh", ["x"]); «error hh»
      await $\`cat\`.pipe\`ii x\`; «error ii»
      await execa\`\${parseCommandString("jj x")}\`; «error jj»
      await execa("cat").pipe(process.stdout);
      await execaNode("script.js");`,
    "others.cjs": `
      const spawn = require("cross-spawn");
      const shell = require("shelljs");
      const { x } = require("tinyexec");
      const { $, which } = require("zx");
      const { default: nano } = await import("nano-spawn");
      spawn("aa"); «error aa»
      spawn.sync("bb"); «error bb»
      shell.exec("cc x; dd1"); «error cc» «error dd1»
      shell.which("ee"); «error ee»
      x("ff", []).pipe("ff2", []); «error ff» «error ff2»
      await $\`gg | hh\`; «error gg» «error hh»
      await which("ii"); «error ii»
      await nano("jj").pipe("kk"); «error jj» «error kk»
      shell.cat("a").exec("ll"); «error ll»
      require("which").sync("mm"); «error mm»
      Bun.spawn(["nn"]); «error nn»
      new Deno.Command("oo"); «error oo»`,
    "globals.mjs": 'import "zx/globals";\nawait $`aa`; «error aa»\n',
    "shell-globals.cjs": 'require("shelljs/global");\nexec("aa x"); «error aa»\n',
    "late.ts": `
      import cp = require("child_process");
      import { createRequire } from "node:module";
      cp.spawn("aa" as string); «error aa»
      createRequire(import.meta.url)("child_process").exec("bb"); «error bb»
      import("node:child_process").then(({ spawn }) => spawn("cc")); «error cc»
      process.getBuiltinModule("child_process")!.spawn("dd1"); «error dd1»
      let exec;
      ({ exec } = await import("child_process"));
      exec("ee"); «error ee»`,
    "view.tsx": 'import { exec } from "child_process";\n<a onClick={() => exec("aa")} />; «error aa»\n',
    tool: '#!/usr/bin/env node «error node»\nrequire("child_process").exec("aa"); «error aa»\n',
  });
});

test("a name that is not bound to a spawner runs nothing", () => {
  expectPrograms({
    "a.ts": `
      import { exec, spawn } from "node:child_process";
      import { execa } from "./local.js";
      import $ from "jquery";
      // exec("comment")
      const sample = 'exec("string")';
      /x/.exec("regexp");
      function shadowed(exec) { exec("parameter"); }
      { const spawn = (name) => name; spawn("block"); }
      try {} catch (exec) { exec("caught"); }
      for (const spawn of jobs) spawn("loop");
      db.exec("vacuum");
      execa("local");
      $("div");
      spawn(process.execPath, ["a.js"]);
      spawn("./scripts/build");
      spawn("node_modules/.bin/tsc");
      exec("cd a && echo done");`,
  });
});

test("a program is followed through constants, lists and wrappers", () => {
  expectPrograms({
    "values.ts": `
      import { exec, spawn } from "node:child_process";
      const TOOL = "aa", TOOLS = { video: "bb" } as const;
      enum Tool { Audio = "cc" }
      spawn(TOOL); «error aa»
      spawn(TOOLS.video); «error bb»
      spawn(Tool.Audio); «error cc»
      const argv = ["dd1", "x"];
      spawn(argv[0], argv.slice(1)); «error dd1»
      const [first, ...rest] = "ee -v".split(" ");
      spawn(first, rest); «error ee»
      spawn(mac ? "ff" : "gg"); «error ff» «error gg»
      spawn(process.env.TOOL ?? "hh"); «error hh»
      for (const name of ["ii", "jj"]) spawn(name); «error ii» «error jj»
      exec(\`kk \${file}\`); «error kk»
      exec(["ll", file].join(" ")); «error ll»
      spawn("sh", ["-c", "mm | nn"]); «error mm» «error nn»
      spawn("sudo", ["-u", "www", "oo"]); «error oo»
      spawn("/usr/bin/env", ["A=1", "pp"]); «error pp»
      spawn("which", ["qq"]); «error qq»
      exec(\`command -v \${"rr"}\`); «error rr»
      const queue = ["ss", "x"];
      spawn(queue.shift(), queue); «error ss»
      const shell = ["sh", "-c", "vv"];
      spawn(shell[0], shell.slice(1)); «error vv»
      spawn("tt.exe"); «error tt»
      spawn("/usr/local/bin/uu"); «error uu»`,
    "wrappers.ts": `
      import { exec, spawn } from "node:child_process";
      const run = (program, args) => new Promise(() => spawn(program, args));
      const sh = (line) => exec(\`set -e; \${line}\`);
      const has = (name) => exec(\`which \${name}\`);
      const retry = (times, ...argv) => run(argv[0], argv.slice(1));
      const job = ({ command }) => run(command);
      const git = (line) => exec(\`cat \${line}\`);
      class Runner { go(name) { spawn(name); } all() { this.go("ff"); } } «error ff»
      run("aa"); «error aa»
      sh("bb | cc"); «error bb» «error cc»
      has("dd1"); «error dd1»
      retry(3, "ee"); «error ee»
      job({ command: "gg" }); «error gg»
      new Runner().go("hh"); «error hh»
      git("argument");
      ["ii"].forEach(has); «error ii»
      const need = (names) => names.every(has);
      need(["pp", "qq"]); «error pp» «error qq»
      const forward = (...all) => spawn(...all);
      forward("jj", []); «error jj»
      run("sh", ["-c", "kk"]); «error kk»
      const root = (name, args) => spawn("sudo", [name, ...args]);
      root("ll", []); «error ll»
      const script = (line) => spawn("bash", ["-c", line]);
      script("mm x && nn"); «error mm» «error nn»
      class Tool { constructor(private readonly name: string) {} start() { spawn(this.name); } }
      new Tool("oo").start(); «error oo»`,
  });
});

test("wrappers and constants are followed from one file to another", () => {
  expectPrograms({
    "lib/run.ts": `
      import { spawn } from "node:child_process";
      export function run(program: string) { spawn(program); }
      export default (program: string) => run(program);`,
    "lib/index.ts": 'export * from "./run.js";\n',
    "lib/names.ts": 'export const VIDEO = "dd1";\n',
    "lib/old.cjs": 'module.exports = { sh: (line) => require("child_process").exec(line) };\n',
    "other/run.ts": "export function run(task: string) {}\n",
    "a.ts": `
      import { spawn } from "node:child_process";
      import start, { run as go } from "./lib/run.js";
      import * as lib from "./lib";
      import { VIDEO } from "./lib/names.js";
      import { run } from "./other/run.js";
      go("aa"); «error aa»
      start("bb"); «error bb»
      lib.run("cc"); «error cc»
      spawn(VIDEO); «error dd1»
      require("./lib/old.cjs").sh("ee x"); «error ee»
      run("task");`,
    "b.ts": 'import { run } from "./lib/run.js";\nimport { VIDEO } from "./lib/names.js";\nrun(VIDEO); «error dd1»\n',
  });
});

test("a computed name, bad syntax and code that is not read are counted as not checked", () => {
  const { repo, report } = expectPrograms({
    "a.js": 'const { spawn } = require("child_process");\nspawn(process.argv[2]);\nspawn(`${prefix}-gcc`);\n',
    "b.js": 'require("child_process");\nconst = ;\n',
  });
  assert.deepEqual(gapsOf(repo), [
    "a.js:2 the program's name is computed",
    "a.js:3 the program's name is computed",
    "b.js:2 this syntax was not understood",
  ]);
  assert.equal(report.checks[0].notChecked, 3);
});
