import { lazy, memoize } from "../../lib/model/collections.js";
import { isSampleCode, isTestSide } from "../../lib/model/file-kinds.js";
import { nearest } from "../../lib/model/nearest.js";
import { ancestorsOf, childOf, folderOf } from "../../lib/model/paths.js";
import { parsePattern, matchesFrom } from "../../lib/model/patterns.js";
import type { MemberReference } from "../../lib/model/references.js";
import type { Stated } from "../../lib/project/config/facts.js";
import type { Project } from "./project.js";
import { didYouMean, type Resolution } from "./resolution.js";

/** Each manifest, with the files beside it which show that someone installs or builds it there. */
const MANIFESTS = Object.entries({
  "package.json": "package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb project.json",
  "Cargo.toml": "Cargo.lock",
  "pyproject.toml": "uv.lock poetry.lock pdm.lock",
}).map(([name, signs]) => ({ name, signs: signs.split(" ") }));

/** Deeper than `apps/web`, a manifest with none above it is as likely to be a sample. */
const DEEPEST_TOP = 2;

/**
 * Gives the manifest nearest to a file, if nothing shows it to be in use. One is in use if a workspace lists it, it has
 * a lock file, config elsewhere names it, or it is a top one. A sample with no manifest of its own must be named itself.
 */
export function unusedFiles({ tree, facts, bases }: Project): (file: string) => string | undefined {
  const lists = lazy(() =>
    facts
      .ofKind("pattern")
      .filter(({ members }) => members)
      .flatMap((list) =>
        list.globs
          .flatMap((glob) => parsePattern(glob, "exact") ?? [])
          .flatMap((pattern) => bases.resolve(list, pattern.prefix).map((start) => ({ ...list, start, pattern }))),
      ),
  );

  function isMember(folder: string): boolean {
    const matching = lists().filter(({ start, pattern }) => matchesFrom(start, pattern, folder));
    return matching.length > 0 && !matching.some(({ excludes }) => excludes);
  }

  function isInUse(folder: string, { name, signs }: (typeof MANIFESTS)[number]): boolean {
    const above = ancestorsOf(folder);
    const isTop = above.length <= DEEPEST_TOP && !above.some((outer) => tree.files.has(childOf(outer, name)));
    return (
      (isTop && !isTestSide(`${folder}/`) && !isSampleCode(`${folder}/`)) ||
      signs.some((sign) => tree.files.has(childOf(folder, sign))) ||
      isMember(folder) ||
      bases.isRun(childOf(folder, name)) ||
      bases.isEntered(folder)
    );
  }

  const unownedIn = memoize((folder: string): string | undefined => {
    if (folder === "") return undefined;
    const here = MANIFESTS.filter(({ name }) => tree.files.has(childOf(folder, name)));
    if (!here[0]) return unownedIn(folderOf(folder));
    return here.some((manifest) => isInUse(folder, manifest)) ? undefined : childOf(folder, here[0].name);
  });
  const hasManifest = (folder: string) => MANIFESTS.some(({ name }) => tree.files.has(childOf(folder, name)));
  return (file) => {
    const isLooseSample = isSampleCode(file) && !isSampleCode(`${ancestorsOf(file).find(hasManifest) ?? ""}/`);
    if (!isLooseSample) return unownedIn(folderOf(file));
    return bases.isRun(file) || bases.isEntered(folderOf(file)) ? undefined : file;
  };
}

/** Whether a file lies deep among a package's sources, where a generator keeps what it copies and no tool looks. */
export function liesAmongSources({ tree, bases }: Project, file: string): boolean {
  const home = ancestorsOf(file).find((folder) => MANIFESTS.some(({ name }) => tree.files.has(childOf(folder, name))));
  const way = home === undefined ? "" : file.slice(childOf(home, "").length);
  return /^(?:src|lib)\/[^/]+\/[^/]+\/./.test(way) && !bases.isRun(file) && !bases.isEntered(folderOf(file));
}

export async function judgeMember({ npm }: Project, { file, text }: Stated<MemberReference>): Promise<Resolution> {
  const scope = (await npm())(folderOf(file));
  if (!scope?.manifest) return { gap: "the workspace is not known" };
  const names = [scope.manifest, ...scope.workspace().values()].flatMap(({ name }) => name ?? []);
  if (names.includes(text)) return undefined;
  return {
    rule: "missing-package",
    message: `${text} is no package of the workspace`,
    help: didYouMean(nearest(text, names)),
  };
}
