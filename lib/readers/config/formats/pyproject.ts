import { entriesOf, nodeAt, type DataNode } from "../../../model/data.js";
import { replaced } from "../../../model/mapped-text.js";
import { UNKNOWN } from "../../../syntax/shell/words.js";
import { normalizedName, requirementName } from "../../packages/requirement.js";
import { commands } from "../../shell-commands/commands.js";
import { Session } from "../../shell-commands/session.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { ownModules } from "../references/python-names.js";
import { keysOf, pick } from "../references/select.js";
import { readCoverage } from "./coverage.js";
import { readMypy } from "./mypy.js";
import { readPytest } from "./pytest.js";
import { read as readRuff } from "./ruff.js";
import { readPackageLists } from "./setuptools.js";
import { read as readTox } from "./tox.js";

function readPackaging(refs: Collector, project: DataNode[], tool: DataNode[]): void {
  refs.paths(pick(project, "readme readme.file license.file"));
  refs.patterns(pick(project, "license-files"));

  const setuptools = pick(tool, "setuptools");
  const renames = [
    ...refs.texts(keysOf(pick(setuptools, "package-dir"))),
    ...keysOf(pick(tool, "hatch.build.sources hatch.build.targets.*.sources hatch.build.targets.*.force-include")),
  ];
  const isCompiled = /maturin|mesonpy|scikit_build|setuptools[-_]rust/.test(refs.fileText);
  const modules =
    renames.length > 0 || isCompiled ? refs.undecided("the build may compile or rename the module") : refs;
  ownModules(modules, pick(setuptools, "packages py-modules"));
  const required = new Set(refs.texts(pick(project, "dependencies")).map(({ text }) => requirementName(text)));
  const entryPoints = refs.texts(pick(project, "scripts.* gui-scripts.* entry-points.*.*"));
  ownModules(
    modules,
    entryPoints.filter(({ text }) => !required.has(normalizedName(text.split(/[.:]/)[0] ?? ""))),
  );
  refs.paths(pick(setuptools, "package-dir.* dynamic.*.file dynamic.optional-dependencies.*.file"));
  readPackageLists(modules, pick(setuptools, "packages.find"), pick(setuptools, "package-data"));

  const poetry = pick(tool, "poetry");
  refs.paths(pick(poetry, "readme dependencies.*.path group.*.dependencies.*.path"));
  ownModules(refs, pick(poetry, "scripts.*"));
  for (const entry of pick(poetry, "packages")) refs.in(pick(entry, "from")[0]).pathsOrPatterns(pick(entry, "include"));
  refs.patterns(pick(poetry, "include include.path"));

  const builds = pick(tool, "hatch.build hatch.build.targets.*");
  refs.paths(pick(tool, "hatch.version.path"));
  refs.patterns(pick(builds, "packages only-include"));
  refs.patterns(pick(builds, "include"), "basename");
  refs.exclusions(pick(builds, "exclude"), "basename");
  refs.outputs(
    pick(
      tool,
      "setuptools_scm.write_to setuptools_scm.version_file hatch.build.hooks.vcs.version-file hatch.build.hooks.version.path",
    ),
  );

  refs.patterns(pick(tool, "flit.sdist.include pdm.build.includes"));
  refs.members().patterns(pick(tool, "uv.workspace.members"));
  refs.exclusions(pick(tool, "flit.sdist.exclude poetry.exclude uv.workspace.exclude"));
  refs.paths(pick(tool, "uv.sources.*.path maturin.manifest-path"));
}

/** A task is a command line, or a table with one and with the folder that it runs in. */
function readTasks(refs: Collector, tables: DataNode[], folderKey: string, defaults: DataNode[]): void {
  for (const [, task] of tables.flatMap(entriesOf)) {
    const inside = refs.in(pick([task, ...defaults], folderKey)[0]);
    const command = nodeAt(task, "cmd");
    if (command?.type === "list") new Session().runWords(inside, refs.texts(command.items));
    // A list of its own names other tasks.
    else if (task.type !== "list") commands(inside, pick(task, " cmd shell"));
  }
}

export const read: ReadConfig = (refs, config) => {
  const tool = pick(config, "tool");
  readPackaging(refs, pick(config, "project"), tool);
  readMypy(refs, pick(tool, "mypy"));
  readPytest(refs, pick(tool, "pytest pytest.ini_options"));
  readCoverage(refs, pick(tool, "coverage.run coverage.report"));
  for (const ruff of pick(tool, "ruff")) readRuff(refs, ruff);
  for (const tox of pick(tool, "tox")) readTox(refs, tox);
  refs.patterns(pick(tool, "pyright.include"));
  refs.exclusions(pick(tool, "pyright.exclude pyright.ignore"));
  readTasks(refs, pick(tool, "pdm.scripts"), "working_dir", pick(tool, "pdm.scripts._"));
  readTasks(refs, pick(tool, "poe.tasks"), "cwd", pick(tool, "poe"));
  readTasks(refs, pick(tool, "taskipy.tasks"), "cwd", pick(tool, "taskipy.settings"));
  const hatchScripts = refs.texts(pick(tool, "hatch.envs.*.scripts.*"));
  // A Hatch script may start with the name of another.
  const names = refs.texts(keysOf(pick(tool, "hatch.envs.*.scripts"))).map(({ text }) => text);
  commands(
    refs.adjusting((fact) =>
      fact.kind === "runs" && "program" in fact.call && names.includes(fact.call.program) ? undefined : fact,
    ),
    hatchScripts.map((script) => replaced(script, /^- |\{[^{}]{0,200}\}/g, (match) => (match === "- " ? "" : UNKNOWN))),
  );
};
