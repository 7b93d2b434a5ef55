import assert from "node:assert/strict";
import { test } from "node:test";
import { gapsOf } from "../system-deps/support.js";
import { expectSeam } from "./support.js";

test("every way to import a module is found, in each language", () => {
  expectSeam('imports: ["node:fs", "@acme/db", os.path, subprocess, os/exec, "std::fs", serde-json]', {
    "a.ts": `
      import "fs"; «error fs»
      import { rm } from "node:fs/promises"; «error fs/promises»
      export * as all from "fs"; «error»
      export { query } from "@acme/db/query"; «error»
      import old = require("fs"); «error»
      await import(\`node:fs\`); «error»
      process.getBuiltinModule("fs"); «error»
      const name = "fs";
      await import(name); «error»
      import { createRequire } from "node:module";
      createRequire(import.meta.url)("fs"); «error»
      import { type Stats, stat } from "fs"; «error»
      import "fs-extra";
      import "./fs";
      import "@acme/dbx";
      // import "fs";
      const sample = 'import "fs"';
      ((require) => require("fs"))();`,
    "a.py": `
      import os.path as p «error os.path»
      from os import getcwd, path «error os.path»
      from os.path import join, split «error os.path»
      import sys, subprocess «error subprocess»
      import importlib
      importlib.import_module("subprocess") «error subprocess»
      from . import subprocess as own
      import subprocess32
      """import subprocess"""`,
    "b.py": 'import os\nos.getcwd()\nos.path.join("a") «error os.path»\n',
    "a.go": 'package a\nimport (\n"os"\nrun "os/exec" «error os/exec»\n_ "os/exec" «error»\n"example.com/os/exec"\n)\n',
    "a.rs": `
      use std::fs; «error std::fs»
      use std::{io, fs::File}; «error std::fs»
      extern crate serde_json; «error serde_json»
      use std::fmt;
      // use std::fs;`,
    "b.rs": 'fn f() {\nstd::fs::read("a"); «error std::fs»\nserde_json::json!({}); «error serde_json»\n}\n',
  });
});

const TYPE_IMPORTS = {
  "a.ts": `
    import type { Stats } from "fs"; «error»
    import { type Dirent } from "fs"; «error»
    export type { Mode } from "fs"; «error»
    let stats: import("fs").Stats; «error»
    type Whole = typeof import("fs"); «error»
    let cast = stats as import("fs").Stats; «error»`,
  "a.py": `
    from typing import TYPE_CHECKING
    if TYPE_CHECKING:
        import sqlite3 «error»`,
};

test("type-only imports pass, unless the seam counts them", () => {
  const unmarked = Object.entries(TYPE_IMPORTS).map(([path, text]) => [path, text.replaceAll(" «error»", "")]);
  expectSeam("imports: [fs, sqlite3]", {
    ...Object.fromEntries(unmarked),
    "b.py": "import typing\nif typing.TYPE_CHECKING:\n    pass\nelse:\n    import sqlite3 «error»\n",
  });
  expectSeam("imports: [fs, sqlite3], types: true", TYPE_IMPORTS);
});

test("JavaScript's project imports resolve as TypeScript and Node resolve them", () => {
  expectSeam("imports: [./src/db/**, ./packages/store/**]", {
    "tsconfig.json": '{ "extends": "./tsconfig.base" /* a comment */ }',
    "tsconfig.base.json": '{ "compilerOptions": { "baseUrl": "src", "paths": { "@db/*": ["db/*"], } } }',
    "package.json": '{ "imports": { "#db": "./src/db/index.ts" } }',
    "packages/store/package.json": '{ "name": "@acme/store", "main": "dist/index.js" }',
    "packages/store/src/index.ts": "",
    "src/db/pool.ts": "",
    "src/db/index.ts": 'export * from "./pool.js";\nimport "@db/pool";\n',
    "src/dbx.ts": "",
    "src/view.ts": `
      import "./db/pool.js"; «error src/db/pool.ts»
      import "./db"; «error src/db/index.ts»
      import "../src/db/pool"; «error»
      import "@db/pool"; «error»
      import "db/pool"; «error»
      import "#db"; «error»
      import "@acme/store"; «error»
      await import(\`./db/\${name}.js\`); «error»
      import "./dbx.js";
      import "pool";`,
  });
});

test("project imports resolve in Python, Go, Rust and shell, and a guarded folder may import itself", () => {
  expectSeam("imports: [./src/app/db/**, ./internal/db/**, ./src/db/**, ./lib/**]", {
    "src/app/__init__.py": "",
    "src/app/db/__init__.py": "from .pool import open\n",
    "src/app/db/pool.py": "",
    "src/app/view.py": `
      import app.db.pool «error»
      from app import db «error»
      from .db.pool import open «error»
      from . import db as store «error»
      from . import other
      import db`,
    "go.mod": "module example.com/app\n",
    "internal/db/db.go": 'package db\nimport "example.com/app/internal/db/pool"\n',
    "internal/db/pool/pool.go": "package pool\n",
    "main.go": 'package main\nimport "example.com/app/internal/db" «error»\nimport "example.com/other/internal/db"\n',
    "Cargo.toml": '[package]\nname = "my-app"\n',
    "src/lib.rs": "mod db;\nmod view;\n",
    "src/db/mod.rs": "mod pool;\nuse self::pool::open;\n",
    "src/db/pool.rs": "use super::*;\n",
    "src/view.rs": "use crate::db::pool; «error»\nfn f() { super::db::open(); } «error»\nuse crate::other;\n",
    "tests/a.rs": "use my_app::db; «error»\n",
    "lib/log.sh": ". lib/colour.sh\n",
    "lib/colour.sh": "",
    "bin/run.sh": '. "$(dirname "$0")/../lib/log.sh" «error»\nsource lib/log.sh «error»\n. /etc/profile\n',
  });
});

test("a computed name is counted as not checked", () => {
  const { repo } = expectSeam("imports: [fs], env: [APP_KEY], programs: [security]", {
    "a.js": 'require(name);\nprocess.env[name];\nrequire("child_process").spawn(name);\n',
    "b.vue": "<script></script>\n",
  });
  assert.deepEqual(gapsOf(repo, "seams"), [
    "a.js:1 the module's name is computed",
    "a.js:2 the variable's name is computed",
    "a.js:3 the program's name is computed",
    "b.vue the code in a .vue file is not read",
  ]);
});
