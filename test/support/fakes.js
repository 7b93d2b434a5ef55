import { createHash } from "node:crypto";

const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
let drawn = 0;

/** Random-looking text that differs on each call and is the same on each run. */
export function randomText(length, alphabet = BASE62) {
  const bytes = createHash("shake256", { outputLength: length }).update(`fake ${drawn++}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
}

// Made at run time, so that this repository holds no leak of its own.
export const fakeToken = () => `ghp_${randomText(36)}`;
export const FAKE_ACCOUNT = ["mk", "orho", "nen"].join("");
export const fakeHome = (parent = "home") => `/${parent}/${FAKE_ACCOUNT}`;
