import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createHash } from "node:crypto";
import { build } from "esbuild";

const GRAMMARS = ["bash", "go", "python", "rust"];
const { version, dependencies } = JSON.parse(readFileSync("package.json", "utf8")) as {
  version: string;
  dependencies: Record<string, string>;
};

/** Changes with any source file or locked library, so that no build reads another build's cache. */
function buildId(): string {
  const hash = createHash("sha256").update(readFileSync("package-lock.json"));
  for (const folder of ["checks", "cli", "lib", "scripts"]) {
    const sources = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
    for (const name of sources.sort()) hash.update(name).update(readFileSync(`${folder}/${name}`));
  }
  return hash.digest("hex").slice(0, 16);
}

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { hygiene: "cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  define: { BUILD: JSON.stringify({ version, id: buildId() }) },
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});

mkdirSync("dist/grammars");
for (const name of GRAMMARS) {
  copyFileSync(`node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`, `dist/grammars/${name}.wasm`);
}
