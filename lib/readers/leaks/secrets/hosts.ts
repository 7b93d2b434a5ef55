import { textBefore } from "../sticky.js";

const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$|\.localhost$/i;
const RESERVED_HOST = /(?:^|\.)example(?:\.|$)|\.(?:test|invalid)$/i;
const BLANK_HOST = /^(?:(?:my|some)-?)?(?:host(?:name)?|server)$|^your/i;
const SAMPLE_HOST =
  /^[^.]+$|(?:^|[.-])(?:example|foo|bar|acme|contoso|company|domain|host|hostname|server|x{3,9}|(?:my|your|some)(?!sql)\w*)(?:[.-]|$)|^(?:192\.0\.2|198\.51\.100|203\.0\.113|1\.2\.3)\./i;

export const isLocalHost = (host: string): boolean => LOCAL_HOST.test(host);

/** Nobody else can reach it, or it is set aside for documentation. */
export const isOfflineHost = (host: string): boolean =>
  isLocalHost(host) || RESERVED_HOST.test(host) || BLANK_HOST.test(host);

/** It could be somebody's real server. */
export const isRemoteHost = (host: string): boolean => !isOfflineHost(host) && !SAMPLE_HOST.test(host);

/** Unlike `config.host` in code, a host's name ends in a domain. */
const HOST =
  /localhost|\d{1,3}(?:\.\d{1,3}){3}|(?:[a-z\d-]{1,63}\.){1,8}(?:com|net|org|edu|gov|dev|app|biz|info|tech|cloud|internal|corp|lan|local|test|invalid|example|[a-z]{2})/;
const HOST_FIELD =
  /(?:host(?:name)?|server|endpoint|addr(?:ess)?|data source|machine|registry|docker login|[\s"']-[hS])["']?[ \t]{0,40}(?:=>|[:=,>]|,?\s{0,40}"?value"? ?[:=])?[ \t]{0,8}["']?(?:tcp:)?|(?:smtp(?:_ssl)?|ftp|connect)\(["']|["'](?=[\w.-]{4,253}:\d{2,5}[,"'])/;
const MENTION = new RegExp(
  String.raw`(?:${HOST_FIELD.source}|(?<!http|https)://|(https?://|@))(${HOST.source})(?![\w(-]|\.\w)`,
  "gi",
);
const REACH = 480;

export interface Host {
  name: string;
  /** In a web or mail address, which may have nothing to do with the login. */
  isAddress: boolean;
}

/** The host that a login at this place is for: one on its line, or else the nearest above, or else below. */
export function hostBeside(text: string, start: number, end: number): Host | undefined {
  const hostsIn = (part: string) =>
    [...part.matchAll(MENTION)].map(([, web, name = ""]) => ({ name, isAddress: !!web }));
  const before = textBefore(text, start, REACH).split("\n\n").at(-1) ?? "";
  const [after = ""] = text.slice(end, end + REACH).split("\n\n", 1);
  const hosts = [
    ...hostsIn(before.slice(before.lastIndexOf("\n") + 1)).reverse(),
    ...hostsIn(after.split("\n", 1)[0] ?? ""),
    ...hostsIn(before).reverse(),
    ...hostsIn(after),
  ];
  return hosts.find(({ isAddress }) => !isAddress) ?? hosts[0];
}
