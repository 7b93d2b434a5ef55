import { isFixture, isInTestFolder, isTemplate, isVendored } from "../../model/file-kinds.js";
import { folderOf } from "../../model/paths.js";

const TEMPLATE_NAME =
  /(?:^|\/)(?:(?:[\dx]{1,9}|adr|rfc)[-_])?_?template\.md$|[._]template\.md$|\.(?:example|sample|te?mpl|tpl)\.md$|(?:^|\/)readme[._-](?:src|base|header|footer)\.md$/i;
/** What comes along with a copy of a Hugo theme. */
const THEME_DEMO = /(?:^|\/)themes\/[^/]+\/exampleSite\//;
const BENCHMARK_INPUT = /(?:^|\/)_?bench(?:marks?|es)?\/.+\/(?!readme\.)[^/]+$/i;
const DOCS_FOLDER = /(?:^|\/)(?:docs?|documentation)\//i;

/** The outermost docs folder that holds a path. */
export function docsFolderOf(path: string): string | undefined {
  const match = DOCS_FOLDER.exec(path);
  return match ? path.slice(0, match.index + match[0].length - 1) : undefined;
}

/** A folder of test input, of templates or of another project's files. */
export function isSampleFolder(folder: string): boolean {
  const path = `${folder}/`;
  if (THEME_DEMO.test(path)) return true;
  // Docs may well have a chapter on tests.
  return isFixture(path) || isTemplate(path) || isVendored(path) || isInTestFolder(docsFolderOf(path) ?? path);
}

/** Markdown that is not documentation, for a page outside any site. A test folder's own pages describe the tests. */
export function isSample(page: string): boolean {
  const folder = folderOf(page);
  const describesTests = /(?:^|\/)(?:tests?|e2e)\/(?:README|[A-Z_-]+)\.md$/.test(page);
  const isInput = BENCHMARK_INPUT.test(page) && docsFolderOf(page) === undefined;
  return TEMPLATE_NAME.test(page) || isInput || isSampleFolder(describesTests ? folderOf(folder) : folder);
}
