import { counting, regularity, wordiness } from "./randomness.js";

/** Each is long enough that a real token does not hold it by chance. */
const TELLTALE = /[Ss]ample|SAMPLE|[Dd]ummy|DUMMY|x{6}|X{6}|0{12}|123456789|0102030405|0011223344/;
const TELLTALE_IN_ANY_CASE = /example|placeholder|redacted|change_?me|replace_?me|not_?a?_?real|abcdefgh|deadbeef/i;

/** How the values start that vendors print in their documentation, or build into their emulators. */
const PUBLISHED = new RegExp(
  [
    "Eby8vdM02xNOcq", // Azure Storage emulator
    "C2y6yDjf5/R\\+ob", // Cosmos DB emulator
    "wJalrXUtnFEMI|je7MtGbClwBF|IOSFODNN7|I44QH8DHB|uV3F3YluFJax1c|Y34FZKBOKMUTVV7A", // AWS
    "LALEMEL332", // gitleaks
    "JAJSLTZCAZ4S|LaJtZPoVvGbXsa", // restic
    "YVP4CIPP", // TruffleHog
    "zuf\\+tfteSlswRu", // MinIO's playground
    "16C7e42F292c69|1B4a2e77838347", // GitHub
    "4eC39HqLyj|BQokikJOvBiI2H|26PHem9AhJZvU6", // Stripe
    "3pu6hszjas19xy|7c37Cc8654o6p3", // Docker Swarm
    "N9JEPW6DWJ0ZQU|XXC4XS9DXHZ6TR", // age
    "MfKQ9r8GKYqrTw", // Svix
    "AHdqTcvCH1vGWJ", // Telegram
    "SyDaGmWKa4JsXZ", // Google
    "ngeVfQFYQlKU0u", // SendGrid
  ].join("|"),
);

export const isPublished = (text: string): boolean => PUBLISHED.test(text);

/** As in `get_feature_v2_x64`. A UUID has no letter past f. */
const isSnakeCase = (text: string): boolean =>
  /^(?:[a-z\d]{1,12}[_-]){3,40}[a-z\d]{1,12}$/.test(text) && /[g-z]/.test(text);

/** It says that it stands in for a real value. */
export const isFiller = (text: string): boolean => TELLTALE.test(text) || TELLTALE_IN_ANY_CASE.test(text);

/** Whether a person made it up, or a vendor published it. This hides a token, so a real one must not pass. */
export function isPlaceholder(text: string): boolean {
  if (isFiller(text) || isPublished(text) || counting(text)) return true;
  return isSnakeCase(text) || regularity(text) >= 0.55 || wordiness(text) >= 0.75;
}

const FEWEST_LETTERS = 15;

/** Weaker signs of a made-up token. A real one shows them about once in 100,000, so they only lower the severity. */
export function seemsMadeUp(text: string): boolean {
  const start = text.slice(0, 64);
  if (/fake|FAKE|test|TEST|mock|MOCK|[Tt]oken|TOKEN|[Ss]ecret|SECRET|[Ii]nvalid|INVALID|asd[asdf]{2}/.test(start))
    return true;
  // Every other character is the same, as in `1x2x3x`.
  if (/([^\W_])(?:[^\W_]\1){9}/.test(start)) return true;
  // One piece was pasted twice to fill the length.
  if (/(?!(.)\1)([^\W_]{8,32})\2/.test(start)) return true;
  // Letters that someone typed, and then encoded to look the part.
  if (/^[A-Za-z]{12}/.test(Buffer.from(start, "base64").toString("latin1"))) return true;
  const words = /^[A-Z]+$/.test(start)
    ? start.toLowerCase()
    : start.replace(/\d+$/, "").replace(/(?<=[a-z]{3})(?=[A-Z][a-z]{2})/g, " ");
  return words.length >= FEWEST_LETTERS && wordiness(words) >= 0.78;
}

/** Whether a machine made it. This raises an alarm with no prefix to go by, so words and names must not pass. */
export function isRandom(text: string): boolean {
  const classes = [/[a-z]/, /[A-Z]/, /\d/].filter((pattern) => pattern.test(text)).length;
  return classes >= 2 && wordiness(text) < 0.5 && regularity(text) < 0.35 && !isPlaceholder(text);
}

const SLOT =
  /^\$[A-Za-z_]\w*$|\$(?:\{(?:[\w{#!]|$)|\((?:[\w(<]|$)).*?(?:[})]|$)|\$env:\w*|:\]|\{[\w .:()-]{1,80}\}|\[[\w .:-]{1,80}\]|[‹«][\w .:-]{1,80}[›»]|\{[{%].*?(?:\}|$)|^[%@]\w+[%@]$|%\(\w+\)|%[sv]$/g;
const CUT_SHORT = /\*{3}|\.{3}|…/;
const SHORTEST_BESIDE_SLOT = 14;

/** A variable, a slot of a template, or a value that was cut short. A random password may hold brackets by chance. */
export function isSlot(text: string): boolean {
  const rest = text.replace(SLOT, "");
  return (
    CUT_SHORT.test(text) ||
    (rest !== text && !(rest.length >= SHORTEST_BESIDE_SLOT && wordiness(rest) < 0.35 && isRandom(rest)))
  );
}

export const percentDecoded = (text: string): string =>
  text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
