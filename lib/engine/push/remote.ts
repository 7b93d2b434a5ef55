import type { Git } from "../git.js";
import type { RefUpdate } from "./updates.js";

/** The same for the HTTPS and SSH addresses of one repository. */
function placeOf(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\//i, "")
    .replace(/^[^/]*@/, "")
    .replace(/^([^/:]+):(?:\d+\/)?/, "$1/")
    .replace(/(?:\/?\.git)?\/*$/, "");
}

/** The remotes that fetch from where the push goes. A remote's `pushurl` may be another repository. */
async function remotesAt(git: Git, url: string): Promise<string[]> {
  return (await git.lines(["remote", "-v"])).flatMap((line) => {
    const [, name, fetchUrl] = /^([^\t]+)\t(.*) \(fetch\)/.exec(line) ?? [];
    return name !== undefined && placeOf(fetchUrl ?? "") === placeOf(url) ? [name] : [];
  });
}

/** The commits that this clone has seen on the remote at `url`. What another remote has does not count. */
export async function trackedTips(git: Git, url: string, updates: readonly RefUpdate[]): Promise<string[]> {
  const [remotes, lines] = await Promise.all([
    remotesAt(git, url),
    git.lines(["for-each-ref", "--format=%(refname) %(objectname) %(symref)", "refs/remotes"]),
  ]);
  const refs = lines.map((line) => line.split(" ") as [ref: string, id: string, target: string]);
  return remotes.flatMap((remote) => {
    const prefix = `refs/remotes/${remote}/`;
    const own = refs.filter(([ref]) => ref.startsWith(prefix));
    const created = updates
      .filter(({ remoteId }) => !remoteId)
      .map(({ remoteRef }) => remoteRef.replace("refs/heads/", prefix));
    const stale = own.map(([ref]) => ref).filter((ref) => created.includes(ref));
    // A remote that lacks its own main branch is not the one that was fetched: the URL has changed.
    const mainBranch = own.find(([ref]) => ref === `${prefix}HEAD`)?.[2];
    if (stale.some((ref) => (mainBranch ? ref === mainBranch : /^(?:main|master)$/.test(ref.slice(prefix.length)))))
      return [];
    return own.filter(([ref, , target]) => target === "" && !stale.includes(ref)).map(([, id]) => id);
  });
}
