import { memoize } from "../../lib/model/collections.js";
import { isExample, isTestSide } from "../../lib/model/file-kinds.js";
import { childOf, folderOf, nameOf } from "../../lib/model/paths.js";
import type { PathReference } from "../../lib/model/references.js";
import type { Stated } from "../../lib/project/config/facts.js";
import type { NpmManifest } from "../../lib/project/packages/npm.js";
import { isLongHistory } from "./history.js";
import { judgePath } from "./paths.js";
import type { Project } from "./project.js";
import type { Miss, Resolution } from "./resolution.js";

const BUILDS = /build|compile|bundle|dist|prepack|prepublish/;
const builds = (manifest: NpmManifest | undefined) => manifest?.scripts.some((script) => BUILDS.test(script)) === true;
const isTypeScript = (extension: string) => /^[cm]?tsx?$/.test(extension);

/** What holds of all the entry points of one manifest. */
function survey(project: Project, file: string) {
  const entries = project.facts
    .of(file)
    .flatMap((fact) => (fact.kind === "path" && fact.entryPoint && !fact.path.endsWith("package.json") ? fact : []));
  return {
    areAbsent: entries.length > 0 && entries.every((entry) => judgePath(project, entry) !== undefined),
    isOnly: new Set(entries.map(({ path }) => path.replace(/^\.\//, ""))).size === 1,
    haveSources: entries.some((entry) => hasSource(project, entry)),
  };
}

const hasSource = ({ inventory }: Project, { file, path }: Stated<PathReference>) =>
  ["", "src/"].some((place) =>
    inventory.someStartingWith(childOf(folderOf(file), `${place}${nameOf(path).split(".")[0]}.`), isTypeScript),
  );

/** A package whose entry points are all absent may be published from another folder, so its base is not known. */
export class EntryPoints {
  /** A package may have thousands of entry points, each of which asks about all. */
  private readonly surveyOf = memoize((file: string) => survey(this.project, file));

  constructor(private readonly project: Project) {}

  /** A dead pattern in `exports` says nothing new where the plain entry points are all absent too. */
  judgePattern(file: string, miss: Miss): Resolution {
    return this.surveyOf(file).areAbsent ? { gap: "the package may be published from another folder" } : miss;
  }

  async judge(entry: Stated<PathReference>, miss: Miss): Promise<Resolution> {
    const { inventory, npm, context } = this.project;
    const folder = folderOf(entry.file);
    const manifest = (await npm())(folder)?.manifest;
    const path = childOf(folder, entry.path.replace(/^\.\//, ""));
    const wasTracked = async () => (await context.past.removalOf(path)) !== undefined;
    if (entry.optional) {
      const isPrivate = manifest?.isPrivate === true || isTestSide(entry.file) || isExample(entry.file);
      if (isPrivate || ((await isLongHistory(context.past)) && !(await wasTracked())))
        return { gap: "nothing seems to import the package by its default `main`" };
    }
    const stem = /^(.+)\.(?:[cm]?js|d\.[cm]?ts)$/.exec(path)?.[1];
    if (stem && inventory.someStartingWith(`${stem}.`, isTypeScript)) {
      const absent = "a build may compile it from the TypeScript beside it";
      return (await wasTracked()) ? { ...miss, doubts: { absent } } : { gap: absent };
    }
    const { areAbsent, isOnly, haveSources } = this.surveyOf(entry.file);
    if (!areAbsent) {
      const [twin] = /^.*\/[^./]+\.|^[^./]+\./.exec(path) ?? [];
      const mayBeBuilt = twin !== undefined && inventory.someStartingWith(twin, (rest) => !rest.includes("/"));
      const hasBuild = [manifest, (await npm())("")?.manifest].some(builds);
      return mayBeBuilt && hasBuild
        ? { ...miss, doubts: { absent: "a build may make it from the file of that name beside it" } }
        : miss;
    }

    const isBuilt = builds(manifest) || haveSources;
    if (isOnly && !isBuilt) return miss;
    if (isBuilt && (!isOnly || entry.optional || hasSource(this.project, entry)) && !(await wasTracked()))
      return { gap: "the package seems to be published from a build's folder" };
    return {
      ...miss,
      doubts: { base: "the package may be published from another folder, since all its entry points are absent" },
      cause: {
        subject: entry.file,
        message: `no entry point of ${entry.file} exists, so the package may be published from another folder`,
        help: "name their new places or, if a build writes them, list them under `stale-config.generated` in hygiene.yaml",
      },
    };
  }
}
