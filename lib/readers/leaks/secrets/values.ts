// Is this value real? The places that hold secrets all ask here, and none of this knows where a value stands.
import { counting, regularity, wordiness } from "./randomness.js";
import { isFiller, isPublished, isRandom, isSlot, percentDecoded } from "./samples.js";

/** `random` can be nothing else; `generated` could also be a variable's name; `chosen` was thought up by a person. */
export type Origin = "random" | "generated" | "chosen";

const NOT_A_SECRET = new RegExp(
  [
    /^(?:sha\d{1,3}[-:$]|md5|pbkdf2|scrypt|\$(?:argon2|2[abxy]\$|[156y]\$|apr1|pbkdf2|scrypt)|\{S?SHA\})/, // hashes
    /^(?:ENC[[(]|vault:|AQ[EI]CAH|gAAAAA|AQAAANCMnd8|\{cipher\}|encrypted:|\$ANSIBLE_VAULT|!vault$)/, // ciphertext
    /^(?:pk_(?:live|test)_|pk\.|pk-lf-|phc_|sb_publishable_|ssh-|0x[\da-f]{40}$)/, // public keys and addresses
    /^LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0t/, // a certificate in base64; a key beside it is found once decoded
    /=[\w:]+=[\w:]+(?:[=:,]|$)/, // lists of options
    /^[@$%]?env[:.(]|^[a-z_][\w.:]{2,}[[(]["'][\w.-]+["'][\]),]/, // look-ups by name
    /^[a-z]\w+\([a-z_]+(?:[:,+] ?[a-z_]+)+\)$/, // formulas, as in base64(user:password)
    /^ey[JA][\w-]+\./, // JSON Web Tokens are judged by their claims
    /^(?:[au]rn|npm|workspace|file|github|env|ref\+\w+):|^[~^v<>=]{0,2}\d+\.\d+[.,][\d<*]|@\d+\.\d+\.\d|<\/\w+>|:\/\/|^[\w.+-]+@[\w-]+\.[a-z.]+$/, // names
    /^(?:\.{1,2}|~|\/[a-z]+)\/|^[a-z]:\\|\.(?:json|ya?ml|pem|key|txt|[jt]s|py|md|html|png|svg)$/, // paths
    /^\.[*+]\[|a-z.{0,12}\]|0-9.{0,12}\]|\\[dws][+*{]|\(\?[:=!<]|^\^.*\$$|\[\^.{1,12}\][+*]/, // regular expressions
    /^#[\da-f]{6,8}$|^<[\w.:-]+>$|^__\w+__$|^\d{4}-\d\d-\d\d/, // colours, blanks and dates
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

const SAYS_SECRET = /p[a4@][s$5]{2}(?:w[o0]?r?d|phrase)?|pwd|s[e3]cr[e3]t|token/gi;
const STOCK_WORDS = `
  key api user admin root guest demo dev development prod foo bar baz qux abc xyz qwerty asdf hunter tiger letmein welcome
  postgres postgresql mysql maria redis mongo rabbit mq minio elastic oracle sql db database my the a an some any new old
  other super very top strong secure safe long good bad local default app jwt auth access session client name value string
  random hello world login number text hidden phrase word only keyboard cat sk`;
const STOCK_RUN = new RegExp(`^(?:${STOCK_WORDS.trim().split(/\s+/).join("|")}){0,8}$`);
/** It tells the reader what to do, or is a word of a schema. */
const INSTRUCTION =
  /^(?:your|change|replace|insert|test|fake|mock|insecure|invalid|wrong|here|enter|ask|see|paste|put|set|fill|add|generated?|todo|fixme|unset|none|null|true|false|required|optional|undefined|(?:en|dis)abled|empty|removed|masked|x{3,5})$/;
/** The same, with no break between the words. */
const RUN_ON_INSTRUCTION =
  /^(?:your|change|replace|insert|test|fake|mock|insecure|invalid|wrong|not(?:$|a?(?:se|safe|real|used)))/;

const wordsIn = (text: string): string[] => text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];

/** As in `changethis`, `P@ssw0rd1` or `shop_password`: a sample, or a default that everybody knows. */
function isStock(value: string): boolean {
  const rest = value.replace(SAYS_SECRET, " ");
  const words = wordsIn(rest).map((word) => word.toLowerCase());
  const hasOwnNumber = /\d/.test(rest.replace(/(?<!\d)(?:0?1(?:2(?:3(?:45?6?7?8?)?)?)?|2|321|0{1,6})(?!\d)/g, ""));
  if (words.some((word) => INSTRUCTION.test(word))) return true;
  if (hasOwnNumber) return words.length === 0 && rest === value && regularity(value) >= 0.5;
  if (words.some((word) => RUN_ON_INSTRUCTION.test(word)) || (rest !== value && /^[\w .:-]*$/.test(rest))) return true;
  return words.every((word) => STOCK_RUN.test(word));
}

/** Words with a number or a symbol or two, as in `Heron#1987`. */
function isWorded(value: string): boolean {
  const words = wordsIn(value).filter((word) => word.length >= 3 && wordiness(word.toLowerCase()) >= 0.65);
  const letters = value.replace(/[^A-Za-z]/g, "").length;
  return words.join("").length >= Math.max(4, 0.75 * letters) && (value.match(/\d+/g)?.length ?? 0) <= 2;
}

/** The syllables of pwgen and its like are full of these, and words are not. */
const VOWEL_PAIRS = /a[ehi]|e[ei]|ie|o[ho]/gi;

/** Short, in one case, or made of syllables. */
function looksGenerated(value: string): boolean {
  const { length } = value;
  if (length < 8 || !/[A-Za-z]/.test(value) || regularity(value) >= 0.35) return false;
  if (length < SHORTEST_RANDOM && isRandom(value) && !isWorded(value)) return !/^[\w.]+[-_./]/.test(value);
  const hasInnerDigit = /[a-z]\d[A-Za-z]/.test(value);
  const vowelPairs = /^[^\s_./-]+$/.test(value) ? (value.match(VOWEL_PAIRS)?.length ?? 0) : 0;
  if (vowelPairs >= Math.max(hasInnerDigit ? 2 : 3, length / 8)) return true;
  if (!/^[A-Za-z\d]+$/.test(value)) return false;
  const likeWords = wordiness(value.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, " ").replace(/\d+$/, ""));
  if (hasInnerDigit && length >= 16) return likeWords < 0.8;
  // The shorter a word, the likelier that it has few usual pairs of letters by chance.
  return (
    Math.max(wordiness(value.toLowerCase()), likeWords - 0.08) < Math.min(0.62, length * 0.042) && !isWorded(value)
  );
}

const SHORTEST_CHOSEN = 6;
const LONGEST_CHOSEN = 64;
const SHORTEST_RANDOM = 12;
/** Google shows an app's password in four groups. */
export const APP_PASSWORD = /[a-z]{4}(?: [a-z]{4}){3}/;

/** Undefined for a placeholder, a variable, a sample, and what is no secret at all. */
export function originOf(value: string): Origin | undefined {
  if (value.length < SHORTEST_CHOSEN || NOT_A_SECRET.test(value) || isSlot(value)) return undefined;
  if (isFiller(value) || isPublished(value) || counting(value)) return undefined;
  if (value.length === 19 && APP_PASSWORD.test(value)) return wordiness(value) < 0.65 ? "generated" : undefined;
  if (!/[^\0-\x7f]|[Pp]ass|[Ss]ecret|[Tt]oken|PASS|SECRET|TOKEN|[Pp][a4@][s$5]{2}w|[Ss][e3]cr[e3]t/.test(value)) {
    const isTyped = () => isWorded(value) && (/^[A-Z]?[a-z]+\d+$/.test(value) || isStock(value));
    if (value.length >= SHORTEST_RANDOM && isRandom(value) && !isTyped()) return "random";
    if (looksGenerated(value) && !STOCK_RUN.test(value.toLowerCase())) return "generated";
  }
  const isName = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^[\w.-]+(?:\/[\w.-]+)+$|^\D*[^\0-\x7f]\D*$/.test(value);
  return value.length > LONGEST_CHOSEN || isName || isStock(value) ? undefined : "chosen";
}

/** What a value says: base64 of text, as in a Basic header or a Kubernetes secret, is decoded, less any user's name. */
export function plainValueOf(value: string): string {
  const decoded = /^(?=.{8})[A-Za-z0-9+/]+={0,2}$/.test(value) ? Buffer.from(value, "base64").toString("latin1") : "";
  if (!/^[ -~]+\n?$/.test(decoded)) return /^(?:[^%]|%[2-7][\dA-F])+$/i.test(value) ? percentDecoded(value) : value;
  // Some services take their key as the user, with no password.
  return decoded.trimEnd().replace(/^[\w.@-]*:(?=.)|:$/, "");
}
