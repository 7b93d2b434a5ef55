import type { Root } from "mdast";
import { remark } from "remark";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import { assertWithinLimits } from "./limits.js";

const processor = remark().use(remarkGfm).use(remarkFrontmatter, ["yaml", "toml"]).freeze();

/** The syntax tree of GitHub-flavoured Markdown with front matter. Import this file lazily: remark is slow to load. */
export function parseMarkdown(text: string): Root {
  assertWithinLimits(text);
  return processor.parse(text);
}
