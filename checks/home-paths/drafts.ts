import { MESSAGE_PATH } from "../../lib/model/check.js";
import { groupBy } from "../../lib/model/collections.js";
import { spareCause, type CommonCause } from "../../lib/model/common-cause.js";
import {
  isChangelog,
  isDocument,
  isSampleCode,
  isSourceCode,
  isTestSide,
  isTranslation,
  isVendored,
} from "../../lib/model/file-kinds.js";
import type { Draft } from "../../lib/model/finding.js";
import { nameOf } from "../../lib/model/paths.js";
import { rangeOf } from "../../lib/model/position.js";
import { counted } from "../../lib/model/words.js";
import type { Home, HomeFact } from "../../lib/readers/leaks/homes/reader.js";
import { rules, type RuleName } from "./rules.js";

export interface Accounts {
  /** It is this machine's, so nobody made it up. */
  isOwn(account: string): boolean;
  /** The project has a folder of this name, or an image that works in this home. */
  isProjectName(account: string): boolean;
  /** The title of its README has this word. */
  isInTitle(account: string): boolean;
}

const PROSE_NAME =
  /\.(?:mdc|org|tex|texi|pod|rdoc|po|pot|[1-9]|rmd|qmd|asc|textile|(?:media)?wiki|dox|typ|man|ronn|scd|sgml)$|^(?:readme|install|todo|notes|faq)$/i;
/** A page that is filled in or included, as `README.md.ejs` and `help.rst.inc` are. */
const WRAPPER = /\.(?:in|inc|ejs|erb|j2|jinja2?|njk|hbs|mustache|liquid|te?mpl|tpl|template|gotmpl)$/i;
/** What a manual is written in. The settings of its build lie at the top of its folder. */
const MANUAL_SOURCE = /(?:^|\/)(?:docs?|documentation|manual)\/(?:.+\.html?|[^.].*\/.+\.(?:ya?ml|xml))$/i;
/** What a program printed or exported. */
const OUTPUT_NAME = /^std(?:out|err)$|\.(?:log|out|output|stdout|stderr|trace|ansi|cast|svg|ai|eps|ps|pdf)$/i;
const DEPLOYMENT =
  /(?:^|\/)(?:charts?|helm|k8s|kubernetes|manifests|roles|playbooks)\/.+\.ya?ml$|\.tf$|cloud-init|Vagrantfile$/;
const PLAIN_TEXT_NAME = /(?<!^CMakeLists|requirements.*|constraints.*)\.txt$/i;

function isProse(path: string, { setting }: Home): boolean {
  const name = nameOf(path).replace(WRAPPER, "");
  if (setting === "remark" || setting === "binary" || path === MESSAGE_PATH || isSampleCode(path)) return true;
  if (PLAIN_TEXT_NAME.test(name)) return setting !== "list";
  if (isChangelog(path) || (isTranslation(path) && !isSourceCode(path)) || MANUAL_SOURCE.test(path)) return true;
  return isDocument(name) || PROSE_NAME.test(name) || OUTPUT_NAME.test(name);
}

function doubtOfText(path: string, home: Home, isInTitle: boolean): string | undefined {
  if (isProse(path, home)) return "in prose, samples and output it may be made up";
  if (home.isLinux && isInTitle)
    return "the README's title has that name, so it may be the project's own service account";
  if (home.mayBeService && DEPLOYMENT.test(path)) return "this file sets up another machine, whose account it may be";
  return home.isAmidContainers && isSourceCode(path)
    ? "this code handles containers, so it may be the account of one"
    : undefined;
}

interface Judgement {
  doubt?: string;
  isProbableLeak?: boolean;
  cause?: CommonCause;
}

/** Undefined where both the file and the path itself say that the account is no person's. */
function judge(path: string, { account, home, isInTest }: HomeFact, accounts: Accounts): Judgement | undefined {
  const isOwn = accounts.isOwn(account);
  // A service's account is named after the service, and so are some of its folders.
  const isService = home?.mayBeService === true && accounts.isProjectName(account);
  const ofPath = isOwn ? undefined : isService ? "it may be the project's own service account" : home?.doubt;
  const isTest = isInTest || isTestSide(path);
  const ofFile = isTest ? "it may be test data" : isVendored(path) ? "it came with another project's files" : undefined;
  const ofText = home && !isOwn ? doubtOfText(path, home, accounts.isInTitle(account)) : undefined;
  if (isService && !isOwn && ofFile) return undefined;
  const doubt = ofFile ?? ofPath ?? ofText;
  // Amid binary data, nothing tells a bare `/home/name` from a page of a site.
  const isBare = home?.setting === "binary" && home.mayBeService;
  const isProbableLeak = doubt !== undefined && doubt === ofText && !isSampleCode(path) && !isBare;
  return { doubt, isProbableLeak, cause: isTest ? spareCause("home paths", "tests") : undefined };
}

function toDraft(path: string, fact: HomeFact & Judgement, lines: number): Draft<RuleName> {
  const { account, home, doubt, isProbableLeak, cause } = fact;
  const fault = home ? `${home.written} is a person's home folder` : `${account} is this machine's account name`;
  const repeats = lines > 1 ? `, here and on ${counted(lines - 1, "more line")}` : "";
  return {
    rule: home ? "home-folder" : "account-name",
    severity: doubt === undefined ? undefined : "warning",
    isProbableLeak,
    cause,
    exposes: account.toLowerCase(),
    path,
    ...rangeOf(fact),
    subject: home?.written ?? account,
    message: doubt === undefined ? fault : `${fault}${repeats}; ${doubt}`,
    help:
      home &&
      `${rules["home-folder"].mend}\nif ${account} is no person, add it to \`home-paths.allow\` in hygiene.yaml`,
  };
}

/** For each account, an error once a line and a warning once a file. */
export function draftsOf(path: string, facts: HomeFact[], accounts: Accounts): Draft<RuleName>[] {
  const judged = facts.flatMap((fact) => {
    const judgement = judge(path, fact, accounts);
    return judgement ? { ...fact, ...judgement } : [];
  });
  const placeOf = (account: string, line: number) => `${line} ${account.toLowerCase()}`;
  const errors = new Set(judged.flatMap(({ account, line, doubt }) => (doubt ? [] : placeOf(account, line))));
  const groups = groupBy(
    judged.filter(({ account, line, doubt }) => !doubt || !errors.has(placeOf(account, line))),
    ({ account, line, doubt }) => placeOf(account, doubt ? 0 : line),
  );
  return [...groups.values()].flatMap((group) => {
    const first = group.find(({ isProbableLeak }) => isProbableLeak) ?? group[0];
    return first ? toDraft(path, first, new Set(group.map(({ line }) => line)).size) : [];
  });
}
