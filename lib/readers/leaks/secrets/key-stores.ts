import { createPrivateKey } from "node:crypto";
import { ahead } from "../sticky.js";
import { base64From, decodedAt } from "./base64.js";
import type { Detector } from "./detector.js";
import { startsWord } from "./tokens.js";

const hex = (digits: string): Buffer => Buffer.from(digits, "hex");

/** The object identifiers of PKCS #12's bags for a key, an encrypted key and a secret. Certificates have another. */
const KEY_BAGS = ["01", "02", "05"].map((bag) => hex(`060b2a864886f70d010c0a01${bag}`));
/** What wraps a private key in JKS, one in JCEKS, and a secret key in JCEKS. */
const KEY_PROTECTORS = [hex("060a2b060104012a02110101"), hex("06092b060104012a021301"), Buffer.from("SealedObject")];
/** Every Android SDK makes this key, with a password that is in its manual. */
const DEBUG_ALIASES = [Buffer.from("androiddebugkey"), Buffer.from("androiddebugkey", "utf16le").subarray(0, -1)];

const holds = (marks: Buffer[]) => (bytes: Buffer) =>
  marks.some((mark) => bytes.includes(mark)) && !DEBUG_ALIASES.some((alias) => bytes.includes(alias));

const isPrivateKey = (key: Buffer): boolean =>
  (["pkcs8", "pkcs1", "sec1"] as const).some((type) => {
    try {
      return createPrivateKey({ key, format: "der", type }).type === "private";
    } catch {
      return false;
    }
  });

/** An OpenPGP packet starts with the public part, so its first line alone gives nothing away. */
const reachesSecret = (packet: Buffer): boolean => packet[0] !== 0x95 || packet.length > packet.readUInt16BE(1) / 4;

const SEQUENCE = "30(?:[0-7].|80|81..|82.{4}|83.{6})";
const SHORTEST_STORE = 48;

/** `head` is the hex of the first bytes. */
const FORMATS = [
  { name: "private key in a PKCS #12 store", head: `${SEQUENCE}020103`, hasKey: holds(KEY_BAGS) },
  { name: "private key in a Java key store", head: "feedfeed|cececece", hasKey: holds(KEY_PROTECTORS) },
  { name: "KeePass database", head: "03d9a29a6[5-7]fb4bb5" },
  { name: "private key", head: `${SEQUENCE}02010[01]`, hasKey: isPrivateKey },
  // OpenPGP's packet for a secret key: its length, version, date and algorithm.
  { name: "private key", head: "(?:94..|95.{4}|c5(?:[0-9ab].|[cd]...))04.{8}(?:01|1[136])", hasKey: reachesSecret },
  // Encrypted PKCS #8 starts with the identifier of a password-based cipher.
  { name: "private key", head: `${SEQUENCE}${SEQUENCE}06..2a864886f70d01(?:05|0c01)` },
].map((format) => ({ ...format, head: new RegExp(`^(?:${format.head})`) }));

const headAt = ahead(/[A-Za-z0-9+/]{32}/);

/** Binary keys and key stores, in base64. */
export const keyStores: Detector = {
  keywords: [
    "MIA MIG MIH MII MIJ MIK MIL MIM MEE MEc MEY", // DER
    "/u3+7Q zs7Ozg A9mim",
    "lFgE lIYE lHcE lKUE lQH lQI lQO lQP lQV lQW lQc lQd xVgE xYYE xcL xcM xcZ xca", // OpenPGP
  ].flatMap((line) => line.split(" ")),
  detect(text, at) {
    const head = startsWord(text, at) ? Buffer.from(headAt(text, at) ?? "", "base64").toString("hex") : "";
    const format = FORMATS.find((each) => each.head.test(head));
    if (!format) return undefined;
    const span = base64From(text, at);
    // Some JSON writers escape every slash.
    while (text.startsWith("\\/", span.end)) span.end = base64From(text, span.end + 2).end;
    const bytes = Buffer.from(decodedAt(text, span), "latin1");
    const isCutShort = bytes.length < SHORTEST_STORE || /^(?:\.\.\.|…)/.test(text.slice(span.end, span.end + 3));
    if (isCutShort || format.hasKey?.(bytes) === false) return { end: span.end };
    return { class: "private-key", name: format.name, at, ...span, value: bytes.toString("base64") };
  },
};
