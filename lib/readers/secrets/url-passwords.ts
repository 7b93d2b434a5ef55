import { matchAt, type Detector } from "./detector.js";
import { isPlaceholder, isRandom } from "./randomness.js";

const NOT_IN_URL = String.raw`\s"'${"`"}<>\\/`;
const AUTHORITY = new RegExp(
  String.raw`(?<=\w)(:(?://|\\/\\/)([^${NOT_IN_URL}:?#]{0,128}):)([^${NOT_IN_URL}]{1,256})@([\w.-]{1,253}|\[[\da-fA-F:]{2,45}\]|[$%{])`,
  "y",
);

/** A variable or a slot in any template language. */
export const VARIABLE = /^[$%#@[(*]|\$[{(]|[{}]|%[sdv(]$|\*{3}|\.{3}|…/;
const STOCK_PASSWORD =
  /pass|pwd|secret|s3cr[e3]t|p[4@]ss|token|key|test|user|admin|root|guest|change|demo|foo|bar|baz|hunter2|qwerty|1234|xxx|postgres|mysql|redis|mongo|rabbit|tiger/i;
const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$|\.localhost$/i;
const SAMPLE_HOST =
  /^[^.]+$|(?:^|[.-])(?:example|test|invalid|foo|bar|domain|host|hostname|server|(?:my|your|some)\w*)(?:[.-]|$)/i;

const SHORTEST_CERTAIN = 10;
const SHORTEST_PROBABLE = 6;

const decoded = (text: string): string =>
  text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

export const urlPasswords: Detector = {
  keywords: ["://", ":\\/"],
  detect(text, at) {
    const match = matchAt(AUTHORITY, text, at);
    if (!match) return undefined;
    const [, lead = "", user = "", written = "", host = ""] = match;
    const start = at + lead.length;
    const end = start + written.length;
    const password = decoded(written);
    // In `//host:8080?to=a@b`, what follows the colon is a port.
    if (/^\d{1,5}[?#,;)|]/.test(written) || VARIABLE.test(written.replace(/^%[\dA-F]{2}/, "."))) return { end };
    const found = { class: "url-password", name: "password in a URL", at: start, start, end, value: password } as const;
    if (password.length >= SHORTEST_CERTAIN && isRandom(password))
      return { ...found, doubt: LOCAL_HOST.test(host) ? "the host is the local machine" : undefined };
    const isStock =
      password === user || STOCK_PASSWORD.test(password) || (/^[A-Za-z_-]+$/.test(password) && isPlaceholder(password));
    if (password.length < SHORTEST_PROBABLE || isStock || LOCAL_HOST.test(host) || SAMPLE_HOST.test(host))
      return { end };
    return { ...found, doubt: "it may be a made-up sample" };
  },
};
