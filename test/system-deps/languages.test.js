import { test } from "node:test";
import { expectPrograms } from "./support.js";

test("Python's spawners are read, through aliases, lists and wrappers", () => {
  expectPrograms({
    "spawners.py": `
      import asyncio, os, shlex, shutil, subprocess as sp, sys
      from subprocess import Popen as Start
      from os import system
      sp.run(["aa", "x"]) «error aa»
      sp.check_output(args=("bb",)) «error bb»
      Start("cc x | dd1", shell=True) «error cc» «error dd1»
      system(f"ee {path}") «error ee»
      os.popen("ff %s" % path) «error ff»
      os.execvp("gg", ["gg"]) «error gg»
      os.spawnlp(os.P_WAIT, "hh", "hh") «error hh»
      await asyncio.create_subprocess_exec("ii", "x") «error ii»
      await asyncio.create_subprocess_shell("jj {}".format(path)) «error jj»
      sp.run(shlex.split("kk -v")) «error kk»
      sp.run("ll -v".split()) «error ll»
      shutil.which("mm") «error mm»
      sp.getoutput("nn") «error nn»
      sp.run(["bash", "-lc", "oo"]) «error oo»
      sp.run(["timeout", "5", "pp"]) «error pp»
      sp.run([b"qq"]) «error qq»
      with sp.Popen(["rr"]) as child: pass «error rr»
      __import__("subprocess").call(["ss"]) «error ss»
      sp.run(["display-name"], executable="tt") «error tt»
      await asyncio.to_thread(sp.run, ["uu"]) «error uu»
      sp.run(["vv", "argument"], shell=True) «error vv»
      sp.run([sys.executable, "-m", "pip"])`,
    "values.py": `
      import os, shutil, subprocess
      from functools import partial
      from typing import Final
      TOOL: Final = "aa"
      BASE = ["bb", "-q"]
      def work(path, fast):
          subprocess.run([TOOL, path]) «error aa»
          subprocess.run([*BASE, path]) «error bb»
          argv = ["cc"]
          argv += [path]
          subprocess.run(argv + ["x"]) «error cc»
          argv = []
          argv.append("dd1")
          subprocess.run(argv) «error dd1»
          subprocess.run([os.environ.get("TOOL", "ee")]) «error ee»
          subprocess.run(["ff" if fast else "gg"]) «error ff» «error gg»
          for name in ("hh", "ii"):
              shutil.which(name) «error hh» «error ii»
      def run(*argv, check=True):
          return subprocess.run(list(argv), check=check)
      def logged(label, command):
          run(*command)
      class Shell:
          def call(self, line):
              subprocess.call(line, shell=True)
          def build(self):
              self.call("jj && kk") «error jj» «error kk»
      run("ll", "x") «error ll»
      logged("label", command=["mm"]) «error mm»
      partial(subprocess.run, check=True)(["nn"]) «error nn»
      def convert(program="oo"):
          subprocess.run([program]) «error oo»
      def need(*names):
          return [name for name in names if not shutil.which(name)]
      need("ss", "tt") «error ss» «error tt»
      subprocess.run([word.strip() for word in ["computed", "argument"]][::-1])
      def texts(argv):
          subprocess.run([str(word) for word in argv])
      texts(["pp", "argument"]) «error pp»
      subprocess.run([str(word) for word in ["qq", "argument"]]) «error qq»
      subprocess.run(list(map(str, ["rr", "argument"]))) «error rr»`,
    "quiet.py": `
      """subprocess.run(["docstring"])"""
      import subprocess
      from tasks import run
      # subprocess.run(["comment"])
      def fake(subprocess):
          subprocess.run(["parameter"])
      run(["task"])
      platform.system("other")`,
    "app/__init__.py": "",
    "app/shell.py": 'import subprocess\nOCR = "cc"\ndef sh(argv):\n    subprocess.run(argv)\n',
    "app/jobs.py": `
      from . import shell
      from app.shell import OCR, sh
      shell.sh(["aa"]) «error aa»
      sh(["bb"]) «error bb»
      sh([OCR]) «error cc»`,
  });
});

test("a command line that is put together far above its call is reported where it names the program", () => {
  expectPrograms({
    "a.py": `
      import subprocess
      def render(first, last):
          argv = ["aa"] «error aa»
          if first:
              argv += ["-f", first]
          if last:
              argv += ["-l", last]
          argv.append("-")
          subprocess.run(argv)`,
  });
});

test("Go's spawners are read, through aliases, slices and wrappers", () => {
  expectPrograms({
    "go.mod": "module example.com/app\n",
    "main.go": `
      package main
      import (
        "fmt"
        "os"
        run "os/exec"
        "example.com/app/shell"
      )
      const tool = "cc"
      var execCommand = run.Command
      func start(dir, name string, args ...string) { run.Command(name, args...).Run() }
      func main() {
        run.Command("aa", "x") «error aa»
        run.CommandContext(ctx, \`bb\`) «error bb»
        run.Command(tool) «error cc»
        argv := []string{"dd1", "x"}
        argv = append(argv, "y")
        run.Command(argv[0], argv[1:]...) «error dd1»
        run.Command("sh", "-c", fmt.Sprintf("ee %s | ff", path)) «error ee» «error ff»
        path, err := run.LookPath("gg") «error gg»
        start("folder", "hh") «error hh»
        shell.Run("ii") «error ii»
        sibling("jj") «error jj»
        run.Command(other) «error kk»
        execCommand("ll") «error ll»
        for _, name := range []string{"mm", "nn"} { run.LookPath(name) } «error mm» «error nn»
        var opener string
        switch system { case "a": opener = "oo"; default: opener = "pp" }
        run.Command(opener) «error oo» «error pp»
        _ = &run.Cmd{Path: "/usr/bin/qq"} «error qq»
        start(".", "sudo", "rr") «error rr»
        run.Command(os.Args[0])
        // run.Command("comment")
      }
      func shadowed(run Fake) { run.Command("parameter") }`,
    "util.go": 'package main\nimport . "os/exec"\nconst other = "kk"\nfunc sibling(name string) { Command(name) }\n',
    "shell/run.go": 'package shell\nimport "os/exec"\nfunc Run(name string) { exec.Command(name) }\n',
    "other/a.go": 'package other\nimport "example.com/fake/exec"\nfunc f() { exec.Command("namesake") }\n',
  });
});

test("Rust's spawners are read, through every form of use", () => {
  expectPrograms({
    "Cargo.toml": '[package]\nname = "kettle"\n',
    "src/main.rs": `
      use std::process::{self, Command as Cmd, Stdio};
      mod util;
      const TOOL: &str = "dd1";
      fn run(program: &str, args: &[&str]) { Cmd::new(program).args(args).status(); }
      fn main() {
          Cmd::new("aa").arg("argument").status(); «error aa»
          process::Command::new("bb"); «error bb»
          ::std::process::Command::new(r"cc"); «error cc»
          Cmd::new(TOOL); «error dd1»
          tokio::process::Command::new("ee"); «error ee»
          Cmd::new("sh").arg("-c").arg("ff | gg"); «error ff» «error gg»
          let mut command = Cmd::new("sudo");
          command.args(["hh", "x"]); «error hh»
          run("ii", &["x"]); «error ii»
          util::start("jj"); «error jj»
          assert!(Cmd::new("kk").status().is_ok()); «error kk»
          let name = if cfg!(windows) { "ll" } else { "mm" };
          Cmd::new(name); «error ll» «error mm»
          which::which("nn"); «error nn»
          let argv = vec!["oo", "x"];
          Cmd::new(&argv[0]).args(&argv[1..]); «error oo»
          Cmd::new(std::env::var("TOOL").unwrap_or_else(|_| "pp".into())); «error pp»
          Cmd::new("sh").args(&["-c", &format!("qq {path}")]); «error qq»
          Cmd::new(util::TOOL); «error rr»
          Cmd::new("kettle");
          // Cmd::new("comment");
      }`,
    "src/util.rs":
      'use std::process::*;\npub const TOOL: &str = "rr";\npub fn start(name: &str) { Command::new(name); }\n',
    "src/cli.rs": 'use clap::Command;\nfn cli() { Command::new("namesake"); }\n',
    "src/own.rs": 'use std::process::*;\nstruct Command;\nfn f() { Command::new("local"); }\n',
  });
});
