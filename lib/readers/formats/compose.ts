import { nodeAt, plainValue, type DataNode } from "../../model/data.js";
import { dockerBuild } from "../command-lines/system-tools.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { pick } from "../references/select.js";

function readBuild(refs: Collector, build: DataNode): void {
  const [context] = refs.texts(build.type === "map" ? pick(build, "context") : build);
  const [dockerfile] = refs.texts(pick(build, "dockerfile"));
  if (context && /^git@|^github\.com|\.git(?:#|$)/.test(context.text)) return;
  const usesDefault = !dockerfile && !nodeAt(build, "dockerfile_inline") && build.type === "scalar";
  refs.paths(context, { holding: usesDefault ? ["Dockerfile", "dockerfile", "Containerfile"] : undefined });
  refs.in(context).paths(dockerfile);
  const folder = context?.text ?? ".";
  dockerBuild(refs, folder, `${folder}/${dockerfile?.text ?? "Dockerfile"}`);
}

export const read: ReadConfig = (refs, config) => {
  const services = pick(config, "services.*");
  for (const build of pick(services, "build")) readBuild(refs, build);
  refs.paths([...pick(config, "include include.path configs.*.file"), ...pick(services, "extends.file")]);

  // Each developer makes these, and a project does not always ignore them.
  const isRequired = (entry: DataNode) => !pick(entry, "required").some((flag) => plainValue(flag) === false);
  const envFiles = pick(services, "env_file").filter(isRequired);
  for (const file of refs.texts([...envFiles, ...pick(envFiles, "path")])) {
    (/(?:^|\/)\.env(?:\.local)?$/.test(file.text) ? refs.doubting("gap") : refs).paths(file);
  }
  refs.doubting().paths(pick(config, "secrets.*.file"));

  // Docker makes a missing folder, so only a source that looks like a file is surely a mistake.
  const sources = refs
    .texts(pick(services, "volumes volumes.source"))
    .map((at) => ({ ...at, text: at.text.split(":")[0] ?? "" }));
  refs.doubting().paths(sources.filter(({ text }) => /^\.\.?\/.*\w\.(?!d$)\w+$/.test(text)));
};
