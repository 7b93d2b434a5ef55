import { CannotCheck } from "../../model/errors.js";
import type { Git } from "../git.js";
import { readObjects } from "../snapshots/objects.js";
import { Unread } from "../snapshots/snapshot.js";

export interface GitObject {
  id: string;
  type: string;
}

/** An object with its annotated tags taken off. A tag may name a commit, a tree, a blob or another tag. */
export interface Peeled extends GitObject {
  tags: { id: string; message: string }[];
}

/** In the order asked; undefined where this clone lacks the object. */
export async function findObjects(git: Git, names: readonly string[]): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  const { code, stdout, stderr } = await git.attempt(["cat-file", "--batch-check"], `${names.join("\n")}\n`);
  const lines = stdout.toString().split("\n").slice(0, -1);
  const found = lines.map((line) => {
    const [id = "", type = "missing"] = line.split(" ");
    return type === "missing" ? undefined : { id, type };
  });
  if (code === 0) return found;
  // In a partial clone, git dies on an object that it would have to fetch.
  if (!stderr.includes("promisor")) throw new CannotCheck(`git cat-file failed: ${stderr}`);
  return [...found, undefined, ...(await findObjects(git, names.slice(found.length + 1)))];
}

export async function peelAll(git: Git, objects: readonly GitObject[]): Promise<Peeled[]> {
  const peeled = objects.map((object): Peeled => ({ ...object, tags: [] }));
  for (let open; (open = peeled.filter(({ type }) => type === "tag")).length > 0;) {
    let index = 0;
    for await (const [{ id }, content] of readObjects(
      git,
      open.map(({ id }) => ({ id, path: "" })),
    )) {
      const text = content instanceof Unread ? "" : content.toString();
      const [, target, type] = /^object (\w+)\ntype (\w+)\n/.exec(text) ?? [];
      const object = open[index++];
      if (!object || !target) throw new CannotCheck(`git cannot read the tag ${id}`);
      Object.assign(object, { id: target, type });
      object.tags.push({ id, message: /\n\n(.*)/s.exec(text)?.[1] ?? "" });
    }
  }
  return peeled;
}
