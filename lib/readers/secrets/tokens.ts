import { matchAt, textBefore, type Detector } from "./detector.js";
import type { Kind } from "./kind.js";
import { isPlaceholder, isRandom } from "./randomness.js";

/** Not in the middle of a word. An escape or a colour code ends in a letter or digit, yet parts words. */
const WORD_START =
  /(?<![A-Za-z0-9])|(?<=\\[nrtbfv0]|\\x[\dA-Fa-f]{2}|\\u[\dA-Fa-f]{4}|%(?:25)?[\dA-Fa-f]{2}|=3D|\[[\d;]{0,16}m|\s-[a-zA-Z])/y;

export const startsWord = (text: string, at: number): boolean => matchAt(WORD_START, text, at) !== null;

const NEAR = 160;
/** Any longer marker does not come about by chance. */
const LONGEST_CHANCE_MARKER = 5;
/** More than a token's companion (an id beside its secret) takes, and less than a wrapped line of base64 leaves. */
const ENCODED_SURROUNDINGS = 42;
const ENCODINGS = [/[A-Za-z0-9+/]/, /[\w-]/].map(({ source }) => ({
  whole: new RegExp(`^${source}+$`),
  before: new RegExp(`(?<=(${source}{0,64}))`, "y"),
  after: new RegExp(`${source}{0,64}`, "y"),
}));

function isInEncodedData(text: string, start: number, end: number): boolean {
  return ENCODINGS.some(({ whole, before, after }) => {
    const around = (matchAt(before, text, start)?.[1] ?? "") + (matchAt(after, text, end)?.[0] ?? "");
    return around.length >= ENCODED_SURROUNDINGS && whole.test(text.slice(start, end)) && isRandom(around);
  });
}

export function tokenDetector({ name, markers, body, lead, near, doubt }: Kind): Detector {
  // Most kinds are never met, and need never be compiled.
  let bodyPattern: RegExp | undefined;
  let leadPattern: RegExp | undefined;
  return {
    keywords: markers.split(" "),
    detect(text, markerAt, marker) {
      if (!lead && !startsWord(text, markerAt)) return undefined;
      const bodyAt = markerAt + marker.length;
      const rest = matchAt(
        (bodyPattern ??= new RegExp(`(?:${body})(?:(?![A-Za-z0-9])|(?<==))`, "y")),
        text,
        bodyAt,
      )?.[0];
      if (rest === undefined) return undefined;
      const first = lead
        ? matchAt((leadPattern ??= new RegExp(`(?<=(${lead.pattern}))`, "y")), text, markerAt)?.[1]
        : "";
      if (first === undefined) return undefined;
      const [at, end] = [markerAt - first.length, bodyAt + rest.length];
      if (lead && !startsWord(text, at)) return undefined;
      if (near) {
        const context = textBefore(text, at, NEAR).toLowerCase();
        if (!near.some((word) => context.includes(word))) return undefined;
      }
      if (isPlaceholder(first + rest)) return { end };
      if (marker.length <= LONGEST_CHANCE_MARKER && isInEncodedData(text, at, end)) return { end };
      const shown = lead ? { start: at } : { start: bodyAt, prefix: marker };
      return { class: "token", name, at, end, value: text.slice(at, end), doubt, ...shown };
    },
  };
}
