import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";

// npm also runs `prepare` to install this package from a git URL or a folder. That must change no git config.
const startedIn = realpathSync(process.env.INIT_CWD ?? ".");
const isOwnInstall =
  `${startedIn}/`.startsWith(`${realpathSync(".")}/`) && ["ci", "install"].includes(process.env.npm_command ?? "");

if (isOwnInstall && existsSync(".git"))
  spawnSync("git", ["config", "core.hooksPath", ".githooks"], { stdio: "inherit" });
