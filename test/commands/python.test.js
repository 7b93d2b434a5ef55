import test from "node:test";
import { expectPrograms } from "./support.js";

test("argparse: nested parsers, helpers and loops, in a file known by its shebang", () => {
  expectPrograms({
    sc: {
      sc: `
        #!/usr/bin/env python3
        import argparse as ap
        from steps import remote

        def leaf(sub, name, **options):
            return sub.add_parser(name, **options)

        class Cli:
            def __init__(self):
                self.parser = ap.ArgumentParser()
                self.sub = self.parser.add_subparsers(dest="command")

            def build(self):
                p = leaf(self.sub, "key", aliases=["k"])
                p.add_subparsers().add_parser("add")
                p = self.sub.add_parser("debug", help=ap.SUPPRESS)
                for name, about in {"up": "starts", "down": "stops"}.items(): «error sc down»
                    leaf(self.sub, name, help=about)
                remote.register(self.sub)
                return self.parser.parse_args()`,
      "steps/remote.py": `
        def register(subparsers):
            nested = subparsers.add_parser("remote").add_subparsers()
            nested.add_parser("show")
            nested.add_parser(
                "prune", «error sc remote prune»
            )`,
      "SPEC.md": "- `sc k add`, `sc up`, `sc remote show`\n- `sc key drop` «error sc key drop»",
    },
  });
});

test("click: decorators, groups and added commands across modules", () => {
  expectPrograms({
    app: {
      "pkg/__init__.py": "",
      "pkg/cli.py": `
        import click
        from pkg import users
        from .db import db as database

        @click.group()
        @click.option("--verbose")
        def cli(verbose): pass

        @cli.command
        @click.pass_context
        def Init_All(ctx): pass

        @cli.command()
        def sync_command(): pass

        @cli.command(name="serve", hidden=False)
        def run_server(): pass

        @cli.command(hidden=True)
        def debug(): pass

        cli.add_command(database, "store")
        for command in (users.add, users.ban):
            cli.add_command(command)`,
      "pkg/db.py": `
        from click import group
        @group()
        def db(): pass
        @db.command()
        def drop_all(): pass «error app store drop-all»`,
      "pkg/users.py": `
        import click
        @click.command()
        def add(): pass
        @click.command("ban") «error app ban»
        def ban(): pass
        @click.command()
        def retired(): pass`,
      "pkg/extra.py": 'from .cli import cli\n@cli.group("extra")\ndef more(): pass\n@more.command()\ndef one(): pass',
      "SPEC.md": `
        - \`app init-all\`, \`app sync\`, \`app serve\`, \`app store\`, \`app add\`, \`app extra one\`
        - \`app db\` «error app db»
        - \`app retired\` «error nothing adds it»`,
    },
  });
});

test("typer: named and unnamed sub-applications", () => {
  expectPrograms({
    shop: {
      "main.py": `
        import typer
        import items, misc
        app = typer.Typer()
        app.add_typer(items.app, name="items")
        app.add_typer(misc.app)
        orders = typer.Typer(name="orders")
        app.add_typer(orders)
        app.add_typer(typer.Typer(), name="internal", hidden=True)

        @orders.command("ls")
        def list_orders(): ...

        @app.command()
        def log_in(): ... «error shop log-in»

        if __name__ == "__main__":
            app()`,
      "items.py": "from typer import Typer\napp = Typer()\n@app.command()\ndef create(): ...",
      "misc.py": "import typer\napp = typer.Typer()\ndef version(): ...\napp.command()(version)",
      "SPEC.md": "- `shop items create`, `shop orders ls`, `shop version`\n- `shop misc` «error»",
    },
  });
});
