import type { Known } from "../../model/proof.js";

const COMPUTED = /\{[{%]|\$\{|\$\(|<%|\{[\w.-]{1,80}\}|^\$[A-Za-z_]|^%[\w.]{1,80}%|^@[A-Z_]{1,80}@|^__[A-Z_]{1,80}__/;
/** Files that go by a bare name, often in capitals. */
const BARE_FILE =
  /^(?:(?:UN)?LICEN[CS]ES?|COPYING|COPYRIGHT|NOTICE|PATENTS|AUTHORS|CONTRIBUT(?:ORS|ING)|MAINTAINERS|(?:CODE)?OWNERS|CHANGE(?:S|LOG)|NEWS|README|INSTALL|SECURITY|VERSION|THANKS|CREDITS|DCO|[A-Z][a-z]+file)(?:$|[-_.])/;
const STAND_IN = new RegExp(
  [
    String.raw`^(?:(?:[\w-]+[-_])?(?:url|link|href)|(?:url|link|insert|add|your)[-_][\w-]+|path|here|todo|tbd|x+)$`,
    String.raw`(?:^|/)(?:path[-_/]to[-_/]|your[-_]|\.\.\.(?:/|$)|[nx]{3,}(?![a-z]))`,
    String.raw`[<>…*\x60]|::`,
  ].join("|"),
  "i",
);

/** Whether a template fills in part of a URL. */
export const isComputed = (url: string): boolean => COMPUTED.test(url);

export const isBareFile = (name: string): boolean => BARE_FILE.test(name);

/** Whether the path of a link is meant as it is written. */
export function isLiteral(path: string): Known {
  const isInCapitals = /^[A-Z][A-Z\d_-]+$/.test(path) && !isBareFile(path);
  return isInCapitals || STAND_IN.test(path) ? "it may be a placeholder" : true;
}
