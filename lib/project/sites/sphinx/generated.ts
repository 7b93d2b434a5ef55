import { lazy } from "../../../model/collections.js";
import { ancestorsOf, folderOf, isWithin, nameOf } from "../../../model/paths.js";
import { absentFolderOf, type Tree } from "../../../model/tree.js";
import { buildWordReader } from "../../../readers/docs/sphinx/readers.js";
import { doubted, withPlugins } from "../doubts.js";
import type { Target } from "../target.js";
import { below, folderFrom, trimSlashes, withoutExtension } from "../urls.js";
import type { Conf } from "./conf.js";
import { pathFrom, statedIn, type Project } from "./project.js";

const BUILD_SCRIPT =
  /^(?:Makefile|make\.bat|[Jj]ustfile|tox\.(?:ini|toml)|pyproject\.toml|(?:noxfile|tasks|setup)\.py|\.?readthedocs\.ya?ml|CMakeLists\.txt|meson\.build|.*\.sh)$/;

/** The folders into which autosummary writes a page for each object. */
export const stubFolders = (project: Project): string[] =>
  project.sources.flatMap((page) =>
    statedIn(project, page, "stubs").flatMap((folder) => pathFrom(project.root, page, folder) ?? []),
  );

/** Gives what the build itself may make of a file that is missing. */
export async function explainer(tree: Tree, conf: Conf, project: Project): Promise<(target: Target) => Target> {
  const { root } = project;
  const near = new Set([root, ...ancestorsOf(root)]);
  const scripts = tree.paths.filter((path) =>
    near.has(folderOf(path))
      ? BUILD_SCRIPT.test(nameOf(path)) || (path.endsWith(".py") && folderOf(path) !== "")
      : /^\.github\/workflows\/[^/]*doc/i.test(path),
  );
  const words = [...(await tree.read(buildWordReader, new Set([...scripts, ...conf.scripts])))].flatMap(
    ([script, found]) => found.map((word) => ({ script, word: `/${trimSlashes(word)}` })),
  );
  const apiWriter = conf.mayUse(/^(?:autoapi|autodoc2|exhale)|apidoc/)
    ? conf.scripts[0]
    : words.find(({ word }) => /apidoc|sphinx.autogen/.test(word))?.script;
  const stubs = stubFolders(project);
  const stated = ["autoapi_root", "apidoc_output_dir", "autodoc2_output_dir"].flatMap((setting) =>
    conf.values(setting),
  );
  const written = stated.map((folder) => folderFrom(root, folder));

  const modules = lazy(
    () =>
      new Set(tree.paths.filter((path) => path.endsWith(".py")).flatMap((path) => withoutExtension(path).split("/"))),
  );

  return (target) => {
    const [path] = "missing" in target ? target.missing : [];
    if (path === undefined || !("missing" in target)) return target;
    const gap = absentFolderOf(tree, path);
    const name = withoutExtension(nameOf(path));
    // Generated pages are named after modules.
    const isApiPage = gap !== undefined || name === "modules" || modules().has(name.split(".")[0] ?? "");
    if (
      isApiPage &&
      [...stubs, ...written].some((folder) => isWithin(folder, path) && (folder !== root || gap === undefined))
    )
      return { unknown: "Sphinx generates it" };
    if (isApiPage && apiWriter !== undefined && isWithin(root, path))
      return { unknown: `${apiWriter} generates API pages` };
    const tails = gap === undefined ? target.missing.map(nameOf) : [nameOf(gap)];
    const naming = words.find(({ word }) => tails.some((tail) => word.endsWith(`/${tail}`)));
    const isOutput =
      naming && !project.suffixes.some((suffix) => path.endsWith(suffix)) && conf.addsPages.includes(naming.script);
    if (isOutput) return { unknown: `${naming.script} names it, and writes files` };
    if (naming && !conf.values("exclude_patterns").includes(below(root, path)))
      return doubted(target, { absent: `${naming.script} names it, and may write it` });
    return withPlugins(tree, conf.addsPages, target);
  };
}
