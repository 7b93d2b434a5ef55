import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitIn } from "./timing.js";

const FILES_IN_PACKAGE = 100;
const PAGES_IN_PACKAGE = 8;

function packageFiles(name: string): [string, string][] {
  const page = (index: number): [string, string] => [
    index === 0 ? "README.md" : `page${index}.md`,
    `# ${name} ${index}\n\n## Usage\n\n${"Some prose about the package.\n\n".repeat(30)}` +
      `[next](page${(index % (PAGES_IN_PACKAGE - 1)) + 1}.md#usage) [code](src/module0.ts)\n`,
  ];
  const source = (index: number): [string, string] => [
    `src/module${index}.ts`,
    (index === 0 ? 'import { spawnSync } from "node:child_process";\nspawnSync("git", ["status"]);\n' : "") +
      Array.from(
        { length: 30 },
        (_, line) => `export const value${line} = (input: string) => input + "${name} ${index}";\n`,
      ).join(""),
  ];
  return [
    ["package.json", JSON.stringify({ name, main: "src/module0.ts", scripts: { start: "node src/module1.ts" } })],
    ["tsconfig.json", JSON.stringify({ display: name, include: ["src/**/*.ts"] })],
    ...Array.from({ length: PAGES_IN_PACKAGE }, (_, index) => page(index)),
    ...Array.from({ length: FILES_IN_PACKAGE - PAGES_IN_PACKAGE - 2 }, (_, index) => source(index)),
  ];
}

/** A monorepo of about `count` files, no two alike, with code, docs and config for the checks to read. */
export function generateTree(root: string, count: number): void {
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  write("package.json", JSON.stringify({ workspaces: ["packages/*"] }));
  write("system-dependencies.yaml", "dependencies: [{ binary: git, why: lists files, apt: git }]\n");
  for (let index = 0; index < count / FILES_IN_PACKAGE; index++) {
    for (const [path, text] of packageFiles(`package${index}`)) write(`packages/package${index}/${path}`, text);
  }
  const git = gitIn(root);
  git(["init", "--quiet"]);
  git(["add", "--all"]);
}
