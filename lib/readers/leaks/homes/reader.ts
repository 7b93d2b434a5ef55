import { lazy } from "../../../model/collections.js";
import { ranger, type Range } from "../../../model/position.js";
import type { Reader, Span } from "../../../model/reader.js";
import { escapeRegExp } from "../../../model/words.js";
import { inlineTestsStart } from "../../code/tests/inline.js";
import { ahead, behind } from "../sticky.js";
import { accountsCreatedIn } from "./created.js";
import { mentionFinder } from "./mentions.js";
import { HOME_FOLDER, homePathsIn, type HomePath } from "./paths.js";
import { remarkTest } from "./remarks.js";

export interface Home extends Pick<HomePath, "isLinux" | "mayBeService" | "doubt"> {
  written: string;
  /** It may be a service's, and its text speaks of containers. */
  isAmidContainers: boolean;
  /** `list` is a line with little but the path, which is a setting even in a plain text file. */
  setting: "remark" | "binary" | "list" | "other";
}

export interface HomeFact extends Range {
  account: string;
  isInTest: boolean;
  /** Absent for an account's name outside any home path. */
  home?: Home;
}

/** Past this many paths a file is a log or a dump, and the rest are not looked at closely. */
const MOST_PATHS_PLACED = 2000;

const CONTAINERS = /container|docker|podman|kubernetes|sandbox/i;

const listStart = behind(/^[ \t]{0,40}(?:\S{1,40} (?:@ )?)?\S{0,40}/m);
const listEnd = ahead(/\S{0,400}[ \t]{0,40}$/m);

function settingFinder(text: string): (span: Span) => Home["setting"] {
  const isBinary = text.includes("\0");
  const isRemark = remarkTest(text);
  let placed = 0;
  return ({ start, end }) => {
    if (isBinary) return "binary";
    if (placed++ < MOST_PATHS_PLACED && isRemark(start)) return "remark";
    return listStart(text, start) !== undefined && listEnd(text, end) !== undefined ? "list" : "other";
  };
}

/** `accounts` are the names to look for outside paths as well. */
export function homeReader(accounts: readonly string[]): Reader<HomeFact> {
  const literals = [HOME_FOLDER.source, ...accounts.map(escapeRegExp)].map((source) => new RegExp(source, "i"));
  const mentionsIn = mentionFinder(accounts);

  function read(text: string): HomeFact[] {
    const rangeAt = ranger(text);
    const testsStart = inlineTestsStart(text);
    const placeOf = ({ start, end }: Span) => ({ ...rangeAt(start, end), isInTest: start > testsStart });
    const settingOf = lazy(() => settingFinder(text));
    const speaksOfContainers = lazy(() => CONTAINERS.test(text));
    const paths = homePathsIn(text);
    const created = new Set(paths.some(({ isLinux }) => isLinux) ? accountsCreatedIn(text) : []);
    const homes = paths
      .filter(({ account, isLinux }) => !(isLinux && created.has(account.toLowerCase())))
      .map(({ start, end, account, ...home }) => ({
        ...placeOf({ start, end }),
        account,
        home: {
          written: text.slice(start, end),
          setting: settingOf()({ start, end }),
          isAmidContainers: home.mayBeService && speaksOfContainers(),
          ...home,
        },
      }));
    const pathEnds = new Set(paths.map(({ end }) => end));
    const mentions = mentionsIn(text)
      .filter(({ end }) => !pathEnds.has(end))
      .map((span) => ({ ...placeOf(span), account: text.slice(span.start, span.end) }));
    return [...homes, ...mentions];
  }

  return {
    id: "homes",
    options: accounts,
    linear: true,
    wants: (text) => literals.some((literal) => literal.test(text)),
    load: () => Promise.resolve(read),
  };
}
