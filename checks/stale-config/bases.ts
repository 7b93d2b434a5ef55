import { groupBy, lazy } from "../../lib/model/collections.js";
import { ancestorsOf, childOf, folderOf, isWithin, resolvePath } from "../../lib/model/paths.js";
import type { Base } from "../../lib/model/references.js";
import type { Tree } from "../../lib/model/tree.js";
import type { ConfigFiles } from "./config-files.js";
import type { Stated } from "./verdict.js";

type Based = Stated<{ base: Base }>;

const upFrom = (file: string) => ancestorsOf(file);

/** Turns the base of a reference into the folders of the tree that it may stand for, likeliest first. */
export class Bases {
  private readonly builds = lazy(() => {
    const builds = this.config
      .ofKind("build")
      .flatMap((build) => this.resolve(build, build.dockerfile).map((dockerfile) => ({ dockerfile, build })));
    return groupBy(builds, ({ dockerfile }) => dockerfile);
  });

  /** The files that another one names. */
  private readonly namedBy = lazy(() => {
    const links = this.config.ofKind("path").filter(({ base }) => base.from !== "context");
    return groupBy(
      links.flatMap((link) =>
        this.follow(link.base.from === "make" ? upFrom(link.file) : this.anchors(link), link.base, link.path).map(
          (to) => ({ to, link }),
        ),
      ),
      ({ to }) => to,
    );
  });

  constructor(
    private readonly tree: Tree,
    private readonly config: ConfigFiles,
  ) {}

  /** Each place that a path may mean. Those outside the repository are left out. */
  resolve(from: Based, path: string): string[] {
    return this.follow(this.anchors(from), from.base, path);
  }

  /** Whether one reading of a path leaves the repository. */
  mayLeave(from: Based, path: string): boolean {
    return this.follow(this.anchors(from).slice(0, 1), from.base, path).length === 0;
  }

  isNamedElsewhere(path: string): boolean {
    return this.namedBy().has(path);
  }

  /** The folders that a Dockerfile is built in. Undefined unless there are builds and each one tells. */
  knownContexts(dockerfile: string): string[] | undefined {
    const builds = this.builds().get(dockerfile) ?? [];
    const contexts = builds.map(({ build }) => (build.context === null ? [] : this.resolve(build, build.context)));
    return contexts.length > 0 && contexts.every((folders) => folders.length > 0) ? contexts.flat() : undefined;
  }

  private follow(anchors: string[], { folder, mount }: Base, path: string): string[] {
    return anchors.flatMap((anchor) => {
      const place = resolvePath(anchor, `${folder}/${path}`);
      if (place === undefined || !mount) return place ?? [];
      return isWithin(mount, place) ? place.slice(mount.length + 1) : [];
    });
  }

  private anchors({ file, base }: Based): string[] {
    switch (base.from) {
      case "file":
        return [folderOf(file)];
      case "root":
      case "caller":
        return [""];
      case "above":
        return upFrom(file);
      case "context":
        return this.knownContexts(file) ?? upFrom(file);
      case "make":
        // An included file, or one that is given to `-f`, works in its caller's folder.
        return file.endsWith(".mk") || this.isNamedElsewhere(file) ? upFrom(file) : [folderOf(file)];
      case "package": {
        const folders = upFrom(file);
        const nearest = folders.findIndex((folder) => this.tree.files.has(childOf(folder, "package.json")));
        return nearest === -1 ? folders : folders.slice(0, nearest + 1);
      }
    }
  }
}
