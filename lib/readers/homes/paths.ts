/** A path into a home folder, as far as its text can tell. */
export interface HomePath {
  start: number;
  /** Where the account's name ends. */
  end: number;
  account: string;
  /** Under /home, where containers and services have their accounts. */
  isLinux: boolean;
  /** It may be an address within a site. */
  mayBeRoute: boolean;
}

const SLASH = String.raw`(?:\\{0,4}/|\\{1,8}|%2[Ff]|%5[Cc])`;
const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}`;
export const HOME_FOLDER = /(?:[\\/]|%2F|%5C)(home|users|documents and settings)(?=[\\/%])/gi;
/** A Windows account may have spaces in its name, which only a following slash can tell from prose. */
const ACCOUNT = new RegExp(
  String.raw`${SLASH}(\p{Lu}\p{L}{1,30}(?:(?: |%20)\p{Lu}\p{L}{1,30}){1,2}(?=[\\/])|${NAME})`,
  "uy",
);

/** Each is tested against the text up to the slash before `home` or `Users`, and matches the start of the path. */
const WINDOWS_ROOT =
  /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|\s-[A-Z]))[A-Za-z](?::|%3[Aa])\\{0,7}$|\\?\/(?:mnt|cygdrive|host_mnt)\\?\/[a-z]\\?$|(?<![\w./-])\/[A-Za-z]$/;
const MOUNTED_ROOT =
  /(?:\\\\wsl(?:\$|\.localhost)\\{1,4}[\w.-]{1,40}\\{0,3}|\/\/wsl(?:\$|\.localhost)\/[\w.-]{1,40}|(?<![\w.])\/(?:var|usr|export|private|host_mnt|System\/Volumes\/Data|Volumes\/[\w -]{1,40})|\/@fs|:\/\/file|file:\/\/(?:localhost)?|file%3A%2F%2F|\w:\/\/\/?|file:\\\/\\\/\\)$/i;
/** What ends a word, a variable or a glob makes the path part of a longer one. */
const LONGER_PATH = /[\p{L}\p{N}_.~@*/\\})\]%#+$^-]$|<[\w -]{1,40}>$/u;
const FLAG_OR_ESCAPE =
  /(?:^|[\s"'=,])-(?:[A-Za-z]|isystem|rpath)$|\\[nrt]$|\[[\d;]{0,16}m$|:-$|(?:^|\n)(?:[+*-]|#|\/\/)$|%(?:20|22|3D)$|\s@$/;
const CLOSED_TAG =
  /<(?:string|code|value|path|td|li|p|pre|tt|em|b|i|span|br|kbd|samp|\w*(?:[a-z](?:Path|Dir|Directory|Repository|File|Home)|directory|location|file|source))>$/;
const CLIMB = /(?:\.\.[\\/]{1,2}){1,20}\.\.\\?$/;

/** What follows an account in a real home, and not in a site's address. */
const HOME_CONTENT =
  /^[\\/]{1,8}(?:\.\w|(?:Desktop|Documents|Downloads|Library|AppData|OneDrive|Dropbox|Developer|Pictures|\w*Projects|projects?|[Ww]orkspaces?|[Cc]ode|src|dev|git|[Gg]it[Hh]ub|repos|go|bin|work|tmp|venv|\w*conda\d?)\b)/;
const REQUEST =
  /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) +$|\b(?:get|post|put|patch|delete|route|\w*Mapping|navigate\w*|redirect\w*|goto|visit|fetch)\( ?["'`]$/i;
const LINK =
  /(?:\b(?:href|to|action|src|link|url|uri|route|endpoint|permalink|redirect\w*|destination|pathname|location)["']? ?[:=]{1,3} ?[{"'`]{0,2}|\]\(|\]: |\burl\(["']?|\b(?:router|history)\.\w+\(["'`]|\bRoute\b.{0,20}["'`])$/i;
const PATH_KEY = /\bpath["']? ?[:=] ?["'`]$/;
/** A variable, a glob or an ellipsis goes on where the name seems to end. */
const UNFINISHED = /^(?:[*{<[$]|%[sd(]|…)/;
const PAGE_OR_ID =
  /\.(?:[a-z]?html?|php|aspx?|jsp|[cm]?[jt]sx?|vue|s?css|json|mdx?|txt|png|jpe?g|svg|gif|ico|py|sh|xml|ya?ml|log|conf)$|^\d+$|^[\da-f]{8}(?:-|$)|\.\.|[_-]$/i;

function rootOf(
  before: string,
  folder: string,
  slash: string,
  rest: string,
): { length: number; isLinux: boolean } | undefined {
  const isLinux = folder === "home";
  // `host:/home` and `PATH=a:/home` also end in a letter and a colon, and are handled as plain paths.
  const windows = isLinux ? null : WINDOWS_ROOT.exec(before);
  if (windows && (folder !== "users" || /[:%]|mnt|cyg/.test(windows[0]))) return { length: windows[0].length, isLinux };
  if (!isLinux && folder !== "Users") return undefined;
  const mounted = MOUNTED_ROOT.exec(before)?.[0];
  if (mounted !== undefined) return { length: /:\\?\/|%3A|@fs/i.test(mounted) ? 0 : mounted.length, isLinux };
  if (CLIMB.test(before)) return HOME_CONTENT.test(rest) ? { length: 0, isLinux } : undefined;
  if (slash === "\\") return undefined;
  const lead = before.replace(/\\{1,4}$/, "");
  const startsPath = !LONGER_PATH.test(lead) || FLAG_OR_ESCAPE.test(lead) || CLOSED_TAG.test(lead);
  return startsPath ? { length: 0, isLinux } : undefined;
}

export function homePathsIn(text: string): HomePath[] {
  const paths: HomePath[] = [];
  for (const { 0: whole, 1: folder = "", index } of text.matchAll(HOME_FOLDER)) {
    ACCOUNT.lastIndex = index + whole.length;
    const written = ACCOUNT.exec(text)?.[1];
    if (written === undefined) continue;
    const account = written.replace(/(?<!\.)\.$/, "");
    const end = ACCOUNT.lastIndex - (written.length - account.length);
    const rest = text.slice(end, end + 40);
    if (UNFINISHED.test(rest) || PAGE_OR_ID.test(account)) continue;
    const before = text.slice(Math.max(0, index - 80), index);
    const root = rootOf(before, folder, whole.charAt(0), rest);
    if (!root) continue;
    const isSurelyHome = root.length > 0 || HOME_CONTENT.test(rest);
    const isRoute =
      REQUEST.test(before) ||
      /^\/[:{]|^[?#]\w/.test(rest) ||
      (root.isLinux && LINK.test(before) && !/\/.*\/.*\./.test(rest.split(/[\s"')]/, 1)[0] ?? ""));
    if (isRoute && !isSurelyHome) continue;
    const mayBeRoute = !isSurelyHome && root.isLinux && (PATH_KEY.test(before) || LINK.test(before));
    paths.push({
      start: index - root.length,
      end,
      account: account.replaceAll("%20", " "),
      isLinux: root.isLinux,
      mayBeRoute,
    });
  }
  return paths;
}
