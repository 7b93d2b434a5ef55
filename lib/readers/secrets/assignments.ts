import { matchAt, textBefore, type Detector } from "./detector.js";
import { isPlaceholder, isRandom } from "./randomness.js";
import { VARIABLE } from "./url-passwords.js";

const LAST_WORDS = ["secret", "token", "key", "pass", "pwd", "credential", "auth"];
const QUOTE = String.raw`\\{0,3}["'${"`"}]`;
const BLANK = String.raw`[ \t]{0,40}`;
/** What joins a name to its value: in code, config, a call's arguments, XML, a Kubernetes env list or a flag. */
const JOINTS = [
  String.raw`(?:${QUOTE}\]?)?${BLANK}(?:(?::${BLANK}&?)?[\w[\]]{3,12}${BLANK}=|[:?]?=>?|:)${BLANK}(?:\n${BLANK}(?=["'])|[bru@](?=["']))?`,
  String.raw`${QUOTE},${BLANK}(?=["'])`,
  String.raw`"${BLANK}value=`,
  String.raw`"?\n${BLANK}value:${BLANK}`,
  ">",
  String.raw`(?<=(?:--[\w-]{1,40}|(?:ENV|#define) \w{1,60})) `,
];
const ASSIGNMENT = new RegExp(
  String.raw`(?:word|wd|phrase|orization|s|[_-]?(?:base|value|prod|live|\d{1,2}))?(?:${JOINTS.join("|")})(${QUOTE})?(?:(?:Bearer|Basic|Token) )?([^\s"'${"`"}<>\\]{12,512})`,
  "iy",
);
const NAME_START = /(?<=([\w.-]{0,60}))/y;

const SECRET_NAME =
  /(?:secret|token|pass(?:word|wd|phrase)|(?:^| )(?:pass|pwd|auth|authorization)|credentials?|(?:api|access|secret|private|signing|encryption|master|licen[cs]e|auth|app|client|account|admin|service|session|subscription|shared|preshared) ?key)(?: ?(?:base|value|prod|live|\d+))?$/;
const PUBLIC_NAME =
  /public|publishable|anon|example|sample|dummy|fake|mock|hashed|encrypted|(?:page|next|continuation|sync|csrf|xsrf|cancel|client|idempotency|verification|search) ?token$/;
/** Hashes, ciphertext, public keys, addresses and paths. */
const HARMLESS_VALUE =
  /^(?:sha\d{1,3}[-:$]|md5|pbkdf2|scrypt|argon|ENC[[(]|vault:|arn:|pk[_.]|phc_|sb_publishable_|sb_anon|ssh-|eyJ[\w-]+\.|0x[\da-f]{40}$|\.{0,2}\/\w+\/|~\/)|:\/\//i;
const CODE = /^[\w$.]+[([]|^[\w$]+(?:\??\.[\w$]+)+$|^[!&]|::|->|=>|\|\||&&|[^\0-\x7f]/;
/** DocSearch's key sits beside these, and is meant for the browser. */
const SEARCH_WIDGET = /indexName|index_name|docsearch/i;

/** Credentials with no marker of their own, which their name and shape together make certain. */
export const NAMED_KINDS = [
  { name: "AWS secret key", names: /aws.*secret|secret ?access ?key/, shape: /^[A-Za-z0-9+/]{40}$/ },
  { name: "npm registry token", names: /^ auth token$/, shape: /^[\w+/=.-]+$/ },
];

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]+/g, " ")
    .toLowerCase();

export const assignments: Detector = {
  keywords: LAST_WORDS.flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)]),
  detect(text, keywordAt, keyword) {
    const match = matchAt(ASSIGNMENT, text, keywordAt + keyword.length);
    if (!match) return undefined;
    const [whole, quote, written = ""] = match;
    const lastWord = keyword + (/^[\w-]*/.exec(whole)?.[0] ?? "");
    const name = wordsOf((matchAt(NAME_START, text, keywordAt)?.[1] ?? "") + lastWord);
    if (!SECRET_NAME.test(name) || PUBLIC_NAME.test(name)) return undefined;
    const start = match.index + whole.length - written.length;
    const value = quote ? written : written.replace(/[,;)\]}].*|&\w+=.*|\.$/, "");
    const end = start + value.length;
    if (value.length < 12 || VARIABLE.test(value) || HARMLESS_VALUE.test(value)) return undefined;
    const found = { at: start, start, end, value };
    const named = NAMED_KINDS.find(({ names, shape }) => names.test(name) && shape.test(value));
    if (named) return isPlaceholder(value) ? { end } : { ...found, class: "token", name: named.name };
    if ((!quote && CODE.test(value)) || !isRandom(value)) return { end };
    if (SEARCH_WIDGET.test(textBefore(text, start, 200) + text.slice(end, end + 200))) return { end };
    return { ...found, class: "assignment", name: "random value with a secret's name" };
  },
};
