import type { Check } from "../../lib/model/check.js";
import { isFixture, isTemplate, isVendored } from "../../lib/model/path-roles.js";
import { markerReader } from "../../lib/readers/markdown/markers.js";
import { isMarkdown } from "../../lib/readers/markdown/readers.js";
import { RULES, type RuleName } from "./rules.js";

/** A changelog tells of the tests of its day. */
const HISTORY = /(?:^|\/)(?:changelog|changes|history|news)\.\w+$/i;

const mayHoldPromises = (path: string) =>
  isMarkdown(path) && !isFixture(path) && !isTemplate(path) && !isVendored(path) && !HISTORY.test(path);

export const specs: Check<never, RuleName> = {
  id: "specs",
  summary: "a (tested: …) marker whose test is gone",
  rules: RULES,
  async run(tree, _options, context) {
    const skip = { skipped: "there are no (tested: …) markers" };
    const pages = [...(await tree.read(markerReader, tree.paths.filter(mayHoldPromises)))];
    const marked = pages.filter(([, markers]) => markers.length > 0);
    if (marked.length === 0) return skip;
    return (await (await import("./run.js")).run(tree, marked, context)) ?? skip;
  },
};
