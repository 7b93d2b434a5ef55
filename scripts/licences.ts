import { readdirSync, readFileSync } from "node:fs";

/** The licence of each package that one of `files` comes from, as those licences ask of a bundle. */
export function licenceNotices(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as Record<
      string,
      string
    >;
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const terms = file ? readFileSync(`${folder}/${file}`, "utf8").trim() : license;
    return [name, version, "\n\n", terms].join(" ");
  });
  return `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
