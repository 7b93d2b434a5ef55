import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import fc from "fast-check";
import { assertProperty } from "../support/property.js";
import { createRepo, PROJECT } from "../support/sandbox.js";
import { commandsOf, expectPrograms } from "./support.js";

test("names are followed through the expressions of each language", () => {
  const found = commandsOf({
    script: {
      "tsconfig.json": '{ "compilerOptions": { "paths": { "@tool/*": ["./lib/*"] } } }',
      "lib/extra.ts": 'export default (program) => program.command("aliased");',
      "main.ts": `
        import { Command } from "commander";
        import extra from "@tool/extra";
        class App {
          program = new Command();
          get cli() { return this.program; }
          leaves = () => this.group.command("leaf");
          constructor() { this.group = this.cli.command("group"); this.leaves(); }
        }
        const { cli } = new App();
        extra(cli);
        for (const name in { keyed: 1 }) cli.command(name);
        " split apart".trim().split(" ").forEach((name) => cli.command(name));
        const add = ({ name, hidden = false }) => cli.command(name, { hidden });
        add({ name: "shown" });
        add({ name: "unseen", hidden: true });
        cli.command("private")._hidden = true;
        cli.command(isOld ? "old <x>" : "new <x>");
        function pick() { if (isMac) return new Command("mac"); return new Command("linux"); }
        cli.addCommand(pick()).parse();`,
    },
    python: {
      "main.py": `
        import argparse, functools
        parser = argparse.ArgumentParser()
        def start():
            global sub
            sub = parser.add_subparsers()
        start()
        def subcommand(function):
            sub.add_parser(function.__name__.replace("_", "-"))
        @subcommand
        def do_it(): pass
        add = functools.partial(sub.add_parser, help="x")
        (group := add("%s-all" % "run")).add_subparsers().add_parser("now")
        parsers = {name: add(name) for name in "a b".split()}
        parsers["a"].add_subparsers().add_parser("deep")
        for name, about in zip([word for word in ["c"]], ["sees"]): add(name)
        parser.parse_args()`,
    },
    go: {
      "main.go": `
        package main
        import ("fmt"; "github.com/spf13/cobra"; "github.com/charmbracelet/fang")
        type row struct{ name, about string }
        func main() {
          var root, zero cobra.Command
          zero.Use = fmt.Sprintf("%s [x]", "zero")
          for _, r := range []row{{"first", "x"}, {name: "second"}} { root.AddCommand(&cobra.Command{Use: r.name}) }
          root.AddCommand(&zero)
          addMount(&root)
          fang.Execute(ctx, &root)
        }`,
      "mount_unix.go": `package main\nimport "github.com/spf13/cobra"\nfunc addMount(c *cobra.Command) { c.AddCommand(&cobra.Command{Use: "mount"}) }`,
      "mount_windows.go": "package main\nfunc addMount(c *cobra.Command) {}",
    },
  });
  assert.deepEqual(found, {
    script: ["aliased", "apart", "group", "group leaf", "keyed", "linux", "mac", "new", "old", "shown", "split"],
    python: ["a", "a deep", "b", "c", "do-it", "run-all", "run-all now"],
    go: ["first", "mount", "second", "zero"],
  });
});

test("a program that is made outside the sources still needs its promises", () => {
  expectPrograms(
    {
      wrapped: {
        "cli.js": `
          const program = require("company-kit").makeProgram();
          program.command("build");
          program.command("serve"); «error wrapped serve»
          program.parse();`,
        "SPEC.md": "- `wrapped build`\n- `wrapped login` «warning wrapped login»",
      },
      part: {
        "key.js": 'export const register = (program) => program.command("key"); «error part key»',
        "SPEC.md": "# Part",
      },
    },
    { notChecked: 2 },
  );
});

const WRITERS = {
  commander: {
    file: "cli.js",
    head: 'import { Command } from "commander";\nconst c0 = new Command();',
    add: (id, parent, name) => `const ${id} = ${parent}.command("${name} [x]");`,
    tail: "c0.parse();",
  },
  argparse: {
    file: "cli.py",
    head: "import argparse\nc0 = argparse.ArgumentParser().add_subparsers()",
    add: (id, parent, name) => `${id} = ${parent}.add_parser("${name}").add_subparsers()`,
  },
  click: {
    file: "cli.py",
    head: "import click\n@click.group()\ndef c0(): pass",
    add: (id, parent, name) => `@${parent}.group("${name}")\ndef ${id}(): pass`,
    tail: "c0()",
  },
  typer: {
    file: "cli.py",
    head: "import typer\nc0 = typer.Typer()",
    add: (id, parent, name) => `${id} = typer.Typer()\n${parent}.add_typer(${id}, name="${name}")`,
    tail: "c0()",
  },
  cobra: {
    file: "main.go",
    head: 'package main\nimport "github.com/spf13/cobra"\nvar c0 = &cobra.Command{}',
    add: (id, parent, name) =>
      `var ${id} = &cobra.Command{Use: "${name} [x]"}\nfunc init() { ${parent}.AddCommand(${id}) }`,
    tail: "func main() { c0.Execute() }",
  },
};

test("any tree of commands is read back as it was written", () => {
  const node = fc.record({ parent: fc.nat(), name: fc.stringMatching(/^[a-z][a-z:-]{0,4}[0-9]$/) });
  const trees = fc.array(fc.array(node, { minLength: 1, maxLength: 12 }), { minLength: 8, maxLength: 8 });
  const check = (samples) => {
    const [programs, expected] = [{}, {}];
    for (const [sample, nodes] of samples.entries()) {
      const paths = [[]];
      const edges = nodes.map(({ parent, name }, index) => {
        paths.push([...paths[parent % (index + 1)], name]);
        return [`c${index + 1}`, `c${parent % (index + 1)}`, name];
      });
      for (const [framework, { file, head, add, tail = "" }] of Object.entries(WRITERS)) {
        programs[framework + sample] = { [file]: [head, ...edges.map((edge) => add(...edge)), tail, ""].join("\n") };
        expected[framework + sample] = [...new Set(paths.slice(1).map((words) => words.join(" ")))].sort();
      }
    }
    assert.deepEqual(commandsOf(programs), expected);
  };
  assertProperty(fc.property(trees, check), 1);
});

test("it reads this project's own commands, as its help lists them", () => {
  const folder = path.join(PROJECT, "cli");
  const files = fs.readdirSync(folder).filter((name) => name.endsWith(".ts"));
  const sources = Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]));
  const help = createRepo().hygiene(["--help"]).stdout.split("Commands:")[1];
  const listed = help.match(/(?<=^ {2})[a-z-]+/gm).filter((name) => name !== "help");
  assert.deepEqual(commandsOf({ hygiene: sources }).hygiene, listed.sort());
});
