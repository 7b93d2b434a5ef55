import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PRESETS } from "../../checks/seams/presets.ts";
import { expectFindings } from "../support/expect.js";
import { createRepo, PROJECT } from "../support/sandbox.js";
import { expectSeam } from "./support.js";

test("owners may use a seam, and a finding gives its reason and its owner", () => {
  const { report } = expectSeam(
    'imports: [fs], within: [src, "!src/old/**"]',
    {
      "src/disk.js": 'import "fs";\n',
      "src/view.js": 'import "fs"; «error seams/import»\n',
      "src/old/a.js": 'import "fs";\n',
      "test/a.js": 'import "fs";\n',
    },
    "src/disk.js",
  );
  assert.match(report.findings[0].message, /src\/disk\.js: one place decides/);
});

test("an owner that is gone is an error, and one that uses nothing a warning", () => {
  expectFindings("seams", {
    "hygiene.yaml": `
      seams:
        disk:
          why: one reader
          imports: [fs]
          owners:
            - src/disk.js
            - src/disc.js «error did you mean src/disk.js»
            - src/idle.js «warning seams/idle-owner»
            - src/types.ts «warning seams/idle-owner»
        moved:
          why: one reader
          owners: []
          within: [source/**] «error seams/no-match»
          imports: [./db/**] «warning seams/no-match»`,
    "src/disk.js": 'import "fs";\n',
    "src/idle.js": '// import "fs";\n',
    "src/types.ts": 'import type { Stats } from "fs";\n',
  });
});

test("a seam that guards nothing, has no reason or names no preset is refused", () => {
  const repo = createRepo();
  for (const [seam, message] of [
    ["{ why: a, owners: [] }", /hygiene\.yaml:2: .*guards nothing/],
    ["{ owners: [], env: [A] }", /hygiene\.yaml:2: .*why/],
    ["{ preset: platfrom, owners: [] }", /hygiene\.yaml:2: .*platform/],
  ]) {
    repo.write({ "hygiene.yaml": `seams:\n  mine: ${seam}\n` });
    const { code, output } = repo.hygiene(["seams"]);
    assert.equal(code, 2);
    assert.match(output, message);
  }
});

test("each preset takes one line, and holds in all five languages", () => {
  expectFindings("seams", {
    "hygiene.yaml": `
      seams:
        directories: { owners: [owner.js] }
        credentials: { owners: [owner.js] }
        system: { preset: platform, owners: [owner.js], apis: [process.arch] }
        subprocess: { owners: [owner.js] }`,
    "owner.js": 'import "child_process";\nprocess.env.HOME + process.env.API_KEY + process.platform;\n',
    "a.js": `
      require("os").tmpdir(); «error "directories"»
      process.env.NPM_TOKEN; «error "credentials"»
      process.platform; «error "system"»
      process.arch; «error "system"»
      import "execa"; «error "subprocess"»`,
    "a.py": `
      import os, sys
      os.path.expanduser("~") «error "directories"»
      import keyring «error "credentials"»
      sys.platform «error "system"»
      os.system("ls") «error "subprocess"»`,
    "a.go": `
      package a
      import ("os"; "runtime")
      import "os/exec" «error "subprocess"»
      var a, _ = os.UserHomeDir() «error "directories"»
      var b = os.Getenv("DB_PASSWORD") «error "credentials"»
      var c = runtime.GOOS «error "system"»`,
    "a.rs": `
      use std::process::Command; «error "subprocess"»
      #[cfg(target_os = "macos")] «error "system"»
      fn f() {
          dirs::home_dir(); «error "directories"»
          std::env::var("APP_SECRET"); «error "credentials"»
          std::process::exit(1);
      }`,
    "a.sh": `
      cd "$XDG_CACHE_HOME" «error "directories"»
      security find-generic-password «error "credentials"»
      uname -s «error "system"»`,
  });
});

test("the docs list all that each preset guards", () => {
  const page = fs.readFileSync(`${PROJECT}/docs/checks/seams.md`, "utf8");
  for (const [name, preset] of Object.entries(PRESETS)) {
    const [section] = page.split(`### \`${name}\`\n`)[1].split("\n#");
    const lists = Object.values(preset).filter((value) => typeof value === "object");
    const guarded = lists.flatMap(Object.values).flatMap((list) => list.split(" "));
    const listed = [...section.matchAll(/^- .*(?:\n {2}.*)*/gm)].flatMap(([item]) => item.match(/(?<=[\s]`)[^`]+/g));
    assert.deepEqual(listed.sort(), guarded.sort());
  }
});
