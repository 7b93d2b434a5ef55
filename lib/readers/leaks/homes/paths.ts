import type { Span } from "../../../model/reader.js";
import { ahead, behind, matchAt } from "../sticky.js";
import { isCommonName, namesNobody } from "./placeholders.js";
import { rootOf } from "./roots.js";
import { isRoute } from "./routes.js";

/** A path up to the end of the account's name. */
export interface HomePath extends Span {
  account: string;
  /** Under /home, where containers and services have their accounts. */
  isLinux: boolean;
  /** Under /home, with nothing after it that a person's home has. */
  mayBeService: boolean;
  /** Why it may be no real home. */
  doubt?: string;
}

export const HOME_FOLDER = /(?:\\u002F|[\\/]|%2F|%5C)(home|users|documents and settings)(?=[\\/%])/gi;
const SLASH = /\\u002[Ff]|\\{0,4}\/|\\{1,8}|%2[Ff]|%5[Cc]/;
/** A Windows account may have spaces in its name, which only a following slash tells from prose. */
const FULL_NAME = /\p{Lu}\p{L}{1,30}(?:(?: |%20)\p{Lu}\p{L}{1,30}){1,2}(?=[\\/])/u;
/** Chinese and Japanese prose goes on after a Latin name with no space. */
const NAME = /[\w\p{sc=Latin}][\w\p{sc=Latin}\p{M}.-]{0,63}|\p{L}[\p{L}\p{N}_.-]{0,63}/u;
const ACCOUNT = new RegExp(`(?:${SLASH.source})(${FULL_NAME.source}|${NAME.source})`, "uy");

/** A variable, a glob or an ellipsis goes on where the name seems to end. */
const unfinished = ahead(/[{[$…]|\*(?!\*)|<(?!\/|br)|%[sd(]/);
const FILE_OR_ID =
  /\.(?:[a-z]?html?|php|aspx?|jsp|[cm]?[jt]sx?|vue|s?css|json|mdx?|txt|png|jpe?g|svg|gif|ico|py|sh|rs|go|zig|cpp|java|toml|xml|ya?ml|log|conf|jar|zip|gz|csv|pdf|webp)$|^\d+$|^[\da-f]{8}(?:-|$)|^[\da-f]{16}|\.\.|[_-]$/i;

/** What follows an account in a real home, and not in a site's address. */
const personalContent = ahead(
  /[\\/]{1,8}(?:Desktop|Documents|Downloads|Library|AppData|OneDrive|Dropbox|Developer|Pictures|\w{0,20}Projects)\b/,
  /[\\/]{1,8}(?:projects?|[Ww]orkspaces?|[Cc]ode|src|dev|git|[Gg]it[Hh]ub|repos|go|bin|work|tmp|venv|\w{0,8}conda\d?)[\\/]/,
);
const dotFolder = ahead(/[\\/]{1,8}\.\w/);
/** The inner side of a container's volume. */
const mountBefore = behind(
  /(?:\s-v|--volume|^[ \t]{0,40}-)[ =]{1,4}[^\s:=]{1,200}:|\bmountPath: ["']?/m,
  /(?:[,"]|--mount[ =]'?)(?:target|dst|destination)=/,
  /\b(?:source|type)"?: .{1,200}\s{1,40}"?target"?: ["']?/,
);

const sampleBefore = behind(
  /(?:\be\.g\.|\blike|\bsuch as|\b(?:for )?example[:,]|\bsample:|\bfor instance),? [^\n/\\]{0,24}(?:file:\/\/)?/i,
);
const sampleAfter = ahead(/[\\/]{1,2}(?:path[\\/]{1,2}to|some[\\/_-]|(?:foo|bar|baz)\b)/);

/** Real people seldom have both a stock name and a folder with one. */
const stockFolderAfter = ahead(/[\\/]{1,2}(?:project|my[_-]?(?:app|project))[\\/]/);

function doubtAbout(text: string, start: number, end: number, account: string, isLinux: boolean): string | undefined {
  if (isLinux && mountBefore(text, start)) return "it may be a container's account";
  const stock = isCommonName(account) ? stockFolderAfter(text, end) : undefined;
  return (sampleBefore(text, start) ?? sampleAfter(text, end) ?? stock) && "it may be a made-up example";
}

function homePathAt(text: string, at: number, folder: string, folderEnd: number): HomePath | undefined {
  const written = matchAt(ACCOUNT, text, folderEnd)?.[1];
  if (written === undefined) return undefined;
  const name = written.replace(/(?<!\.)\.$/, "");
  const end = ACCOUNT.lastIndex - (written.length - name.length);
  const account = name.replaceAll("%20", " ");
  if (namesNobody(account) || FILE_OR_ID.test(account) || unfinished(text, end)) return undefined;
  const root = rootOf(text, at, folder);
  if (!root) return undefined;
  const isLinux = folder === "home";
  const isPersonal = personalContent(text, end) !== undefined;
  const isLivedIn = isPersonal || dotFolder(text, end) !== undefined;
  const isSurelyDisk = root.isSurelyDisk || isLivedIn;
  if (root.isWeak && !isLivedIn) return undefined;
  const route = isSurelyDisk ? "no" : isRoute(text, at, end, account, isLinux);
  if (route === "yes") return undefined;
  const start = at - root.length;
  return {
    start,
    end,
    account,
    isLinux,
    mayBeService: isLinux && !isPersonal,
    doubt: route === "maybe" ? "it may be a page of a site" : doubtAbout(text, start, end, account, isLinux),
  };
}

/** The paths that lead into the home of what may be a person. */
export function homePathsIn(text: string): HomePath[] {
  const paths: HomePath[] = [];
  for (const { 0: whole, 1: folder = "", index } of text.matchAll(HOME_FOLDER)) {
    const path = homePathAt(text, index, folder, index + whole.length);
    if (path) paths.push(path);
  }
  return paths;
}
