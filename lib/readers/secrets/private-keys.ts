import { matchAt, type Detector } from "./detector.js";
import { wordiness } from "./randomness.js";

const HEADER = /(?<=(-{0,5} ?BEGIN[^-]{0,40}))PRIVATE(?:[ +_]|%20)?KEY(?:(?:[ +_]|%20)?BLOCK)? ?-{0,5}/y;
const NEXT_MARKER = /-{3,5} ?(?:BEGIN|END)/;
/** Holds an RSA key of 16,384 bits, or a PGP key with subkeys, in any layout. */
const LONGEST_BLOCK = 32_768;
/** The whole body of an Ed25519 key. */
const SHORTEST_BODY = 64;
const SHORTEST_PIECE = 16;
/** The most quotes, indentation and code between two pieces. */
const LONGEST_GAP = 120;

const ESCAPED_BREAK = String.raw`\\{1,8}[nrt]|\\u000[aAdD]|%0[aAdD]|%20|&#x?[\dA-Fa-f]{1,4};|<br ?/?>|${"`"}[nr]`;
const ARMOUR_FIELD = String.raw`(?:Proc-Type|DEK-Info): ?[\w,-]{1,80}|(?:Version|Comment|Subject): [^\n\\]{0,200}`;
const BASE64_CHAR = String.raw`[A-Za-z0-9+/=]|\\{1,4}/|%2[BbFf]|%3[Dd]|\\u00(?:2[BbFf]|3[Dd])`;
const PART = new RegExp(`(${ESCAPED_BREAK}|${ARMOUR_FIELD})|(?:${BASE64_CHAR}){1,${LONGEST_BLOCK}}`, "g");

/** How DER, OpenSSH and PGP keys start. */
const KEY_START = /^(?:M[A-I]|b3BlbnNzaC1rZXkt|l[A-Q]|x[A-Zc])/;
const ELLIPSIS = /\.\.\.|…/;
/** With less than this, a key cut short by an ellipsis gives nothing away. */
const LONGEST_EXCERPT = 400;

const unescape = (piece: string): string =>
  piece.replace(/(?:%|\\u00)(..)|\\/g, (_, hex?: string) => (hex ? String.fromCharCode(parseInt(hex, 16)) : ""));

const isEncoded = (piece: string): boolean => piece.length >= SHORTEST_PIECE && wordiness(piece) < 0.6;

/** Joins the base64 at the start of `block`, however it is wrapped, escaped or split into strings. */
function bodyOf(block: string): { body: string; end: number; followsWords: boolean } {
  let [body, end, followsWords] = ["", 0, false];
  for (const { 0: part, 1: filler, index } of block.matchAll(PART)) {
    if (index - end > LONGEST_GAP) break;
    const piece = unescape(part);
    if (filler !== undefined) {
      if (body === "" && filler.includes(":")) end = index + part.length;
    } else if (isEncoded(piece)) [body, end] = [body + piece, index + part.length];
    else if (body === "" && /\w\w/.test(piece)) followsWords = true;
  }
  return { body, end, followsWords };
}

export const pemKeys: Detector = {
  keywords: ["PRIVATE"],
  detect(text, keywordAt) {
    const header = matchAt(HEADER, text, keywordAt);
    if (!header) return undefined;
    const start = keywordAt + header[0].length;
    const window = text.slice(start, start + LONGEST_BLOCK);
    const next = NEXT_MARKER.exec(window);
    const block = window.slice(0, next?.index);
    const { body, end, followsWords } = bodyOf(block);
    const isClosed = next !== null && next[0].endsWith("END") && block.length - end <= LONGEST_GAP;
    const isExcerpt = body.length < LONGEST_EXCERPT && ELLIPSIS.test(isClosed ? block : block.slice(0, end + 8));
    const isKey = body.length >= SHORTEST_BODY && new Set(body).size >= 20 && !isExcerpt;
    if (!isKey || (followsWords && !isClosed && !KEY_START.test(body))) return { end: start + end };
    return {
      class: "private-key",
      name: "private key",
      at: keywordAt - (header[1] ?? "").length,
      start,
      end: start + (isClosed ? block.length : end),
      value: body,
    };
  },
};
