import { groupBy } from "../../model/collections.js";
import { isExample } from "../../model/file-kinds.js";
import { folderOf } from "../../model/paths.js";
import type { Tree } from "../../model/tree.js";
import { repositoryNameOf } from "../../readers/docs/forge-links.js";
import { isSampleFolder } from "../../readers/docs/samples.js";
import { textAt } from "../../readers/docs/sites/settings.js";
import { packageManifests } from "../packages/index.js";
import { readSettings } from "./config.js";

export interface Repository {
  /** As in `github.com/owner/name`. */
  name: string;
  /** The names under which its default branch is served. */
  branches: string[];
}

const SITE_CONFIG = /(?:^|\/)(?:(?:mk|proper)docs\.ya?ml|book\.toml|_config\.ya?ml)$/;

const isOwn = (path: string) => !isSampleFolder(folderOf(path)) && !isExample(path);
const firstName = (addresses: readonly (string | undefined)[]) =>
  addresses.map((address) => address && repositoryNameOf(address)).find(Boolean);

async function statedName(tree: Tree): Promise<string | undefined> {
  const manifests = (await packageManifests(tree)).filter(({ path }) => isOwn(path));
  const atRoot = firstName(manifests.flatMap(({ folder, addresses }) => (folder === "" ? addresses : [])));
  if (atRoot) return atRoot;
  for (const path of tree.paths.filter((found) => SITE_CONFIG.test(found) && isOwn(found))) {
    const settings = await readSettings(tree, path);
    const keys = [["repo_url"], ["repository"], ["output", "html", "git-repository-url"]];
    const name = firstName(keys.map((key) => textAt(settings, ...key)));
    if (name) return name;
  }
  const names = manifests.flatMap(({ addresses }) => firstName(addresses) ?? []);
  return [...groupBy(names, String)].find(([, same]) => same.length * 2 > names.length)?.[0];
}

/** Which repository the tree is. What the tree says comes before the remotes, which may be forks. */
export async function ownRepository(
  tree: Tree,
  remotes: readonly { url: string; defaultBranch?: string }[],
): Promise<Repository | undefined> {
  const name = (await statedName(tree)) ?? firstName(remotes.map(({ url }) => url));
  if (name === undefined) return undefined;
  const branch = remotes.find(({ url }) => repositoryNameOf(url) === name)?.defaultBranch;
  // A branch that was renamed is still served under its old name.
  return { name, branches: ["HEAD", ...(branch === undefined || branch === "main" ? ["main", "master"] : [branch])] };
}
