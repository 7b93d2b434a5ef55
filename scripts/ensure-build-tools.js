// Plain JavaScript, as it runs before any compiler is installed.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// npm builds a git URL without its dev dependencies when the install is global, as pre-commit's is.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --global=false --prefix=. --include=dev --ignore-scripts --no-audit --no-fund", {
    stdio: "inherit",
  });
}
