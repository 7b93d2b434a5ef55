import { escapeRegExp } from "../../lib/model/words.js";

const PRE_RELEASE = /(?<=\d)[-_.]?(alpha|beta|rc|dev|post|a|b)[-_.]?(?=\d{1,9}(?:$|[-+.]))/gi;

/** `v1.2.0-beta.1` and Python's `1.2.0b1` are one version. */
function canonical(version: string): string {
  if (!/^v?\d{1,9}(?:\.|$)/.test(version)) return version;
  return version
    .replace(/^v/, "")
    .replace(PRE_RELEASE, (_, label: string) =>
      label.toLowerCase().replace(/^alpha$|^beta$/, (word) => word.charAt(0)),
    );
}

export const isSameVersion = (a: string, b: string): boolean => canonical(a) === canonical(b);

/** The version in a tag of that shape. It starts with a digit, so `vendor-drop` is no `v{version}`. */
export function versionInTag(shape: string, tag: string): string | undefined {
  const pattern = shape
    .split("{version}")
    .map(escapeRegExp)
    .join(String.raw`(\d[\w.+-]{0,255})`);
  return new RegExp(`^${pattern}$`).exec(tag)?.[1];
}

/** A moving tag such as `v1` or `v1.4` agrees with every release of its line. */
export function tagAgrees(tagged: string, version: string): boolean {
  const isMoving = /^\d+(?:\.\d+)?$/.test(tagged);
  return isSameVersion(tagged, version) || (isMoving && canonical(version).startsWith(`${tagged}.`));
}
