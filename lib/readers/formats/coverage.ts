import type { DataNode } from "../../model/data.js";
import type { Collector } from "../references/collector.js";
import type { ReadConfig } from "../references/format.js";
import { listItems, ownModules, pythonModules } from "../references/python-names.js";
import { pick } from "../references/select.js";

/** `sections` are its `run` and `report`. */
export function readCoverage(refs: Collector, sections: DataNode[]): void {
  const items = (key: string) => listItems(refs, pick(sections, key));
  pythonModules(refs, items("plugins"));
  for (const source of items("source source_pkgs source_dirs")) {
    if (/^\w[\w.]*$/.test(source.text)) ownModules(refs.doubting(), source);
    else refs.doubting().paths(source);
  }
  refs.patterns(
    items("include").filter(({ text }) => !text.startsWith("*")),
    "fnmatch",
  );
  refs.exclusions(
    items("omit").filter(({ text }) => !text.startsWith("/")),
    "fnmatch",
  );
}

export const read: ReadConfig = (refs, config) => {
  readCoverage(refs, pick(config, "run report coverage:run coverage:report"));
};
