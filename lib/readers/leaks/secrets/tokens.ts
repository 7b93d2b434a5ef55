import { lazy } from "../../../model/collections.js";
import { ahead, behind, textBefore } from "../sticky.js";
import type { Detector, Doubt } from "./detector.js";
import type { Kind } from "./kind.js";
import { isFiller, isPlaceholder, isRandom, seemsMadeUp } from "./samples.js";

/** These end in a letter or a digit, and still part words. */
const escapeBefore = behind(
  /\\(?:[nrtbfv0]|x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4})|`[nrt]/,
  /%(?:25)?[\dA-Fa-f]{2}|=3D/,
  /\[[\d;]{0,16}m/, // a terminal's colour code
  /\s-[A-Za-z]/, // a short flag, as in -pVALUE
);

export const startsWord = (text: string, at: number): boolean =>
  !/[A-Za-z0-9]/.test(text.charAt(at - 1)) || escapeBefore(text, at) !== undefined;

const NEAR = 160;
/** A longer marker does not come about by chance. */
const LONGEST_CHANCE_MARKER = 5;
/** More than a token's companion takes (a secret beside its id), and less than a wrapped line of base64 leaves. */
const ENCODED_SURROUNDINGS = 42;
const ENCODINGS = [
  { whole: /^[A-Za-z0-9+/]+$/, before: behind(/[A-Za-z0-9+/]{0,64}/), after: ahead(/[A-Za-z0-9+/]{0,64}/) },
  { whole: /^[\w-]+$/, before: behind(/[\w-]{0,64}/), after: ahead(/[\w-]{0,64}/) },
];

const WRAPPED_LINE = 60;
const wrappedLineBefore = behind(/[A-Za-z0-9+/]{60}(?:\n|\\n) {0,40}/);
const amidWrappedLines = behind(/^[A-Za-z0-9+/]{60,80}\n[A-Za-z0-9+/]{1,79}/m);
/** What is made at random may be the name of a font or an image. */
const mediaExtensionAt = ahead(/\.(?:[ot]tf|woff2?|png|jpe?g|webp|gif|svg|mp[34])\b/);

function isInEncodedData(text: string, start: number, end: number): boolean {
  const line = text.slice(start, end);
  if (
    line.length >= WRAPPED_LINE &&
    wrappedLineBefore(text, start) &&
    /^[A-Za-z0-9]+$/.test(line) &&
    text[start - line.length - 2] === "\n"
  )
    return true;
  if (amidWrappedLines(text, start) !== undefined && /^[A-Za-z0-9+/]+$/.test(line)) return true;
  return ENCODINGS.some(({ whole, before, after }) => {
    const around = (before(text, start) ?? "") + (after(text, end) ?? "");
    // Digests and ids in a URL's path are in one case; base64 is in both.
    const isMixed = /[A-Z].*[A-Z].*[A-Z]/.test(around) && /[a-z]/.test(around);
    return (
      around.length >= ENCODED_SURROUNDINGS &&
      whole.test(line) &&
      isMixed &&
      (around.includes("AAAA") || isRandom(around))
    );
  });
}

/** A signed URL names its key in the open, and gives no access beyond itself. */
const signedUrlBefore = behind(/(?:X-Amz-Credential|[?&;](?:AWS|OSS)AccessKeyId)(?:=|%3D)/i);
/** So does any other link with a key's id in its query, such as a shop's. */
const queryBefore = behind(/\bhttps?:[^\s"'<>]{1,600}(?:[?&;]|\\u0026)\w{1,40}=/);

const ellipsisAt = ahead(/\.{3}|…/);

/** An installed program's OAuth secret has to ship with it. */
const SAID_PUBLIC =
  /(?:\/\/|#|\*) .{0,120}\b(?:not (?:really |actually |treated as )?a secret|public (?:value|client|by design)|intentionally (?:checked in|committed|public|hard-?coded)|(?:ok|safe|fine) to (?:commit|embed|publish|save this in git))/i;
const COMMENT_REACH = 400;
const restOfLine = ahead(/.{0,200}/);

function doubtAbout(text: string, at: number, end: number, name: string, body: string): Doubt | undefined {
  if (signedUrlBefore(text, at) ?? (name.endsWith(" key id") && queryBefore(text, at))) return "signer";
  if (seemsMadeUp(body)) return "typed";
  if (ellipsisAt(text, end) !== undefined) return "cut";
  if (!name.includes("OAuth")) return undefined;
  return SAID_PUBLIC.test(`${textBefore(text, at, COMMENT_REACH)} ${restOfLine(text, end) ?? ""}`)
    ? "declared"
    : undefined;
}

export function tokenDetector({ name, markers, body, lead, near, doubt }: Kind): Detector {
  // Most kinds are never met, and need never be compiled.
  const probes = lazy(() => ({
    bodyAt: ahead(new RegExp(`(?:${body})(?:(?![A-Za-z0-9])|(?<==))`)),
    leadAt: behind(new RegExp(lead?.pattern ?? "")),
  }));
  return {
    keywords: markers.split(" "),
    detect(text, markerAt, marker) {
      if (!lead && !startsWord(text, markerAt)) return undefined;
      const bodyStart = markerAt + marker.length;
      const rest = probes().bodyAt(text, bodyStart);
      const first = rest && lead ? probes().leadAt(text, markerAt) : "";
      if (rest === undefined || first === undefined) return undefined;
      const [at, end] = [markerAt - first.length, bodyStart + rest.length];
      if (!startsWord(text, at)) return undefined;
      if (near) {
        const context = `${textBefore(text, at, NEAR)} ${text.slice(end, end + NEAR)}`.toLowerCase();
        if (!near.some((word) => context.includes(word))) return undefined;
      }
      const isChance =
        marker.length <= LONGEST_CHANCE_MARKER &&
        (isInEncodedData(text, at, end) || (text[at - 1] === "/" && mediaExtensionAt(text, end) !== undefined));
      if (isChance || isPlaceholder(first + rest) || (lead && isFiller(first + marker))) return { end };
      return {
        class: "token",
        name,
        at,
        end,
        value: text.slice(at, end),
        doubt: doubt ?? doubtAbout(text, at, end, name, first + rest),
        ...(lead ? { start: at } : { start: bodyStart, prefix: marker }),
      };
    },
  };
}
