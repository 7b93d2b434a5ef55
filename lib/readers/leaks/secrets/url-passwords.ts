import { ahead, behind, matchAt } from "../sticky.js";
import type { Detector, Harmless, Secret } from "./detector.js";
import { isOfflineHost, isRemoteHost } from "./hosts.js";
import { isRandom, isSlot, percentDecoded } from "./samples.js";
import { originOf } from "./values.js";

/** A host, or the start of a variable that stands for one. An image's `name:tag@sha256:…` has none. */
const HOST = /(?!sha\d{3}:)[\w.-]{1,253}|\[[\da-fA-F:]{2,45}\]|[$%{</]/;
/** A password in base64 is often pasted with its slashes. A port or a drive before the first one makes it a path. */
const PASSWORD = /[^\s"'`<>\\/]{1,256}|(?!\d{0,5}\/)[A-Za-z0-9+/]{16,128}={0,2}/;
const AUTHORITY = new RegExp(
  String.raw`(?<=\w)(:(?://|\\/\\/)([^\s"'\x60<>\\/:?#]{0,128}):)(${PASSWORD.source})@(${HOST.source})`,
  "y",
);

const SHORTEST_RANDOM = 10;
/** Whoever sets up a container by hand types a password that can pass for a short random one. */
const SHORTEST_ON_ANY_HOST = 16;

function judge(start: number, written: string, user: string, host: string): Secret | Harmless {
  const end = start + written.length;
  const password = percentDecoded(written);
  const origin = isSlot(written) || password === user ? undefined : originOf(password);
  if (origin === undefined) return { end };
  const found = { class: "url-password", name: "password in a URL", at: start, start, end, value: password } as const;
  if (origin !== "chosen" && password.length >= SHORTEST_RANDOM && isRandom(password)) {
    const isCertain = password.length >= SHORTEST_ON_ANY_HOST ? !isOfflineHost(host) : isRemoteHost(host);
    return { ...found, doubt: isCertain ? undefined : "local" };
  }
  if (written.includes("/")) return { end };
  if (isRemoteHost(host)) return { ...found, doubt: "unsure" };
  return { ...found, doubt: "local", onlyIn: origin === "chosen" ? "sure" : undefined };
}

const urls: Detector = {
  keywords: ["://", ":\\/"],
  detect(text, at) {
    const match = matchAt(AUTHORITY, text, at);
    if (!match) return undefined;
    const [, lead = "", user = "", password = "", host = ""] = match;
    // In `//host:8080?to=a@b`, what follows the colon is a port.
    if (/^\d{1,5}[?#,;)|\]]/.test(password)) return undefined;
    // GitHub takes a token as the user, with a fixed word as the password.
    if (password === "x-oauth-basic") return judge(at + lead.length - user.length - 1, user, "", host);
    return judge(at + lead.length, password, user, host);
  },
};

const ENCODED_AUTHORITY = /(%3A%2F%2F([\w.-]{0,128})%3A)((?:[\w.!~*-]|%(?!2F|40|20|22)){1,256})%40([\w.-]{1,253})/y;

/** A URL inside another URL's query. */
const encodedUrls: Detector = {
  keywords: ["%3A%2F%2F"],
  detect(text, at) {
    const [, lead, user = "", password = "", host = ""] = matchAt(ENCODED_AUTHORITY, text, at) ?? [];
    return lead === undefined ? undefined : judge(at + lead.length, password, user, host);
  },
};

const urlBefore = behind(/:\/\/[^\s"'`<>]{1,400}[?&;]/);
const parameterValue = ahead(/[^\s"'`<>\\&;#,)]{1,256}/);

/** As JDBC and libpq take it. */
const parameters: Detector = {
  keywords: ["password="],
  detect(text, at, name) {
    const password = /[?&;]/.test(text.charAt(at - 1)) ? parameterValue(text, at + name.length) : undefined;
    const url = password === undefined ? undefined : urlBefore(text, at);
    if (password === undefined || url === undefined) return undefined;
    const host = /^:\/\/(?:[^/@]*@)?([\w.-]*)/.exec(url)?.[1] ?? "";
    // A meeting's link is made to be passed on.
    if (/\b(?:zoom|meet|meeting|webex)\b/.test(url)) return undefined;
    return judge(at + name.length, password.replace(/\.$/, ""), "", host);
  },
};

const loginBefore = behind(/(?<![\w.-])[\w.-]{1,64}:[^\s"'`<>\\/:]{1,128}/);
const TCP_HOST = /@tcp\(([\w.-]{0,253})/y;

/** The form of Go's MySQL driver, which has no scheme. */
const dataSourceNames: Detector = {
  keywords: ["@tcp("],
  detect(text, at) {
    const [user, password] = loginBefore(text, at)?.split(":") ?? [];
    if (user === undefined || password === undefined) return undefined;
    return judge(at - password.length, password, user, matchAt(TCP_HOST, text, at)?.[1] ?? "");
  },
};

export const URL_PASSWORDS = [urls, encodedUrls, parameters, dataSourceNames];
