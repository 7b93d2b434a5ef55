import fs from "node:fs";
import { join, resolve } from "node:path";
import { Git } from "../../../engine/git.js";
import { nulSeparated, splitRecord } from "../../../engine/snapshots/listing.js";
import { CannotCheck } from "../../../model/errors.js";
import { PRIVATE_INDEX, type Change, type ChangedFile } from "../../change.js";

/** A tree of git's, with the newer or the older version of some files laid over it. */
export interface Content {
  tree: string;
  overlay?: { files: ChangedFile[]; version: "before" | "after" };
}

const SETTINGS = [...PRIVATE_INDEX, "-c", "core.sparseCheckout=false"];

export const withoutGitVariables = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_PATH|AUTHOR_|COMMITTER_)/.test(name)),
  );

function indexEntries({ files, version }: NonNullable<Content["overlay"]>): string {
  const removed = files.flatMap((file) => file[version === "after" ? "before" : "after"] ?? []);
  const added = files.flatMap((file) => file[version] ?? []);
  return [
    ...removed.map(({ path, id }) => `0 ${"0".repeat(id.length)}\t${path}\0`),
    ...added.map(({ path, mode, id }) => `${mode} ${id}\t${path}\0`),
  ].join("");
}

/** Writes the files of `git`'s index, and those of each submodule that is set up in `source`. */
async function writeFiles(git: Git, source: string, folder: string): Promise<void> {
  await git.bytes([...SETTINGS, "checkout-index", "--all", "--force", "--index"]);
  for (const record of nulSeparated(await git.bytes(["ls-files", "-z", "--stage", "--full-name", ":/"]))) {
    const [[mode, id = ""], path] = splitRecord(record);
    if (mode !== "160000" || !fs.existsSync(join(source, path, ".git"))) continue;
    const [from, to] = [join(source, path), join(folder, path)];
    const env = { GIT_DIR: join(from, ".git"), GIT_WORK_TREE: to, GIT_INDEX_FILE: join(to, ".git-index") };
    const submodule = new Git(to, { ...withoutGitVariables(process.env), ...env });
    if ((await submodule.attempt([...SETTINGS, "read-tree", id])).code !== 0) {
      throw new CannotCheck(`the submodule ${path} lacks the commit ${id.slice(0, 10)}; fetch it there`);
    }
    await writeFiles(submodule, from, to);
    fs.rmSync(env.GIT_INDEX_FILE);
  }
}

/**
 * Fills the empty `folder`. It becomes a repository of its own that borrows the real one's objects: tests that ask
 * git about the project get an answer, and the real one learns of no worktree.
 */
export async function checkOut(change: Change, { tree, overlay }: Content, folder: string): Promise<void> {
  const gitFolder = join(folder, ".git");
  const format = `--object-format=${tree.length === 64 ? "sha256" : "sha1"}`;
  const own = new Git(folder, withoutGitVariables(process.env));
  await own.bytes(["init", "--quiet", "--template=", format]);
  fs.writeFileSync(join(gitFolder, "objects/info/alternates"), `${change.objectFolders.join("\n")}\n`);
  const shallow = resolve(change.git.folder, await change.git.text(["rev-parse", "--git-path", "shallow"]));
  if (fs.existsSync(shallow)) fs.copyFileSync(shallow, join(gitFolder, "shallow"));
  await own.bytes([...SETTINGS, "update-ref", "--no-deref", "HEAD", change.mergeBase]);

  // The real repository's config holds the filters and line ends that its files need.
  const git = change.gitWith({ GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(gitFolder, "index") }, folder);
  await git.bytes([...SETTINGS, "read-tree", tree]);
  if (overlay) await git.bytes([...SETTINGS, "update-index", "--replace", "-z", "--index-info"], indexEntries(overlay));
  await writeFiles(git, change.git.folder, folder);
}
