import test from "node:test";
import { expectPrograms } from "./support.js";

test("commander: chains, added commands, aliases and hidden commands", () => {
  expectPrograms({
    chain: {
      "cli.js": `
        const { program, Command } = require("commander");
        program.command("key").description("keys").command("add <name>").alias("new");
        program.command("old", { hidden: true }).command("below");
        const remote = new Command("remote");
        remote.command("prune"); «error chain remote prune»
        remote.addCommand(new Command().name("show"));
        program.addCommand(remote).addCommand(new Command("debug"), { hidden: true });
        // program.command("commented");
        db.command("ping");
        program.parse();`,
      "SPEC.md": `
        - \`chain key new\`, \`chain remote show\`, \`chain help\`, \`chain debug\`
        - \`chain commented\` «error chain commented»
        - \`chain ping\` «error chain ping»`,
    },
    legacy: {
      "pm.js": `
        const commander = require("commander");
        commander.command("install [name]", "install one").alias("i").command("cache", "manage it");
        commander.command("*").parse(process.argv);`,
      "pm-cache.js": `
        const { program } = require("commander");
        program.command("clear");
        program.command("verify"); «error legacy cache verify»
        program.parse();`,
      "SPEC.md":
        "- `legacy i left-pad`\n- `legacy cache clear`\n- `legacy clear` «error did you mean `legacy cache clear`»",
    },
  });
});

test("commander: the program is followed through functions, classes, tables and files", () => {
  expectPrograms({
    handed: {
      "main.ts": `
        import { Command } from "commander";
        import * as groups from "./groups/index.js";
        import { Deploy } from "@/deploy";
        import { NAMES } from "./names.js";
        import makeTest from "./test.js";
        async function main() {
          const program = new Command("handed");
          for (const register of Object.values(groups)) register(program);
          [new Deploy(), makeTest()].forEach((command) => program.addCommand(command));
          for (const name of NAMES) program.command(\`\${name} <service>\`);
          (await import("./late.js")).default(program);
          await program.parseAsync();
        }`,
      "groups/index.ts": 'export * from "./key.js";\nexport { register as user } from "./user.js";',
      "groups/key.ts": `
        export const key = (program: Command) => { addLeaves(program.command("key")); };
        function addLeaves(parent) {
          parent.command("add");
          parent.command("remove"); «error handed key remove»
        }`,
      "groups/user.ts": 'export function register(app) { app.command("user"); }',
      "deploy.ts": `
        import { Command } from "commander";
        export class Deploy extends Command {
          constructor() { super("deploy"); this.command("now"); }
        }`,
      "names.ts": 'export const NAMES = [\n"start",\n"stop", «error handed stop»\n] as const;',
      "test.ts": 'import { createCommand } from "commander";\nexport default () => createCommand("test");',
      "late.js": 'module.exports = (program) => program.command("late");',
      "main.test.ts": 'import { program } from "commander";\nprogram.name("handed").command("fake").parse();',
      "SPEC.md": "- `handed key add`, `handed user`, `handed deploy now`, `handed start`, `handed test`, `handed late`",
    },
  });
});

test("yargs: builders, modules, folders and default commands", () => {
  expectPrograms({
    built: {
      "cli.mjs": `
        import yargs from "yargs";
        import { hideBin } from "yargs/helpers";
        import * as sync from "./sync.mjs";
        import list from "./list.mjs";
        yargs(hideBin(process.argv))
          .command(["serve [port]", "s", "$0"], "serves")
          .command("secret", false)
          .default("port", 80)
          .command("remote", "remotes", (y) => y
            .command("add <url>", "adds")
            .command({ command: "drop", aliases: ["rm"], describe: "drops" })) «error built remote drop»
          .command([sync, list])
          .completion()
          .parse();`,
      "sync.mjs": 'export const command = "sync <dir>";\nexport const describe = "syncs";',
      "list.mjs":
        'export default { command: "list", describe: "lists", builder(y) { return y.command("all", "x"); } };',
      "SPEC.md":
        "- `built s`, `built remote add`, `built sync`, `built list all`, `built completion`\n- `built add` «error»",
    },
    folder: {
      cli: '#!/usr/bin/env node\nrequire("yargs/yargs")(process.argv).commandDir("cmds").argv;',
      "cmds/init.js": 'exports.command = "init [dir]"; «error folder init»\nexports.desc = "x";',
      "cmds/remote.js":
        'module.exports = { command: "remote <command>", builder: (yargs) => yargs.commandDir("remote") };',
      "cmds/remote/prune.js": "exports.handler = () => {};",
      "SPEC.md": "## `folder remote prune`",
    },
  });
});

test("cac: a default command has no word, but its aliases do", () => {
  expectPrograms({
    site: {
      "cli.ts": `
        import cac from "cac";
        const cli = cac("site");
        cli.command("[root]", "serves").alias("dev");
        cli.command("build [root]", "builds").option("--watch");
        cli.command("preview", "previews"); «error site preview»
        cli.parse();`,
      "SPEC.md": "### `site`\n### `site dev`\n### `site build`\n### `site optimize` «error site optimize»",
    },
  });
});

test("what cannot be traced is not checked, and never an error", () => {
  expectPrograms(
    {
      computed: {
        "cli.js": `
          import { program } from "commander";
          program.command("build");
          for (const plugin of loadPlugins()) program.command(plugin.name);`,
        "SPEC.md": "- `computed build`\n- `computed from-plugin`",
      },
      outside: {
        "cli.js": `
          import { program } from "commander";
          import { extend } from "../elsewhere.js";
          program.command("build");
          extend(program);`,
        "SPEC.md": "- `outside build`\n- `outside extra` «warning not in `sources`»",
      },
      loose: {
        "cli.js": 'import { program } from "commander";\nprogram.command("key").command("add");',
        "plugin.js": `
          export function register(parent) {
            parent.command("rotate");
            parent.command("revoke"); «warning revoke»
          }`,
        "SPEC.md": "- `loose key add`\n- `loose key rotate`\n- `loose key gone` «error»",
      },
    },
    { notChecked: 5 },
  );
});

test("recursion and circular imports end", () => {
  expectPrograms({
    loop: {
      "a.js": `
        import { program } from "commander";
        export * from "./b.js";
        import { missing, ping } from "./b.js";
        export const pong = (n) => ping(n) + ping(n) + missing;
        pong();
        const own = program.command("own");
        own.addCommand(own);`,
      "b.js": 'export * from "./a.js";\nimport { pong } from "./a.js";\nexport const ping = (n) => pong(n) + pong(n);',
      "SPEC.md": "- `loop own own`",
    },
  });
});
