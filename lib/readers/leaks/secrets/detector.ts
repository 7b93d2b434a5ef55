import type { Span } from "../../../model/reader.js";

export type SecretClass = "token" | "private-key" | "url-password" | "login" | "assignment";

/**
 * The files in which alone a value counts, as a reader does not know its file's path. `settings` are all but source
 * code, where a value without quotes is a variable; `sure` are `.env` and login files; a `named-file` is one
 * value, and its name says that this is a secret; a list holds globs.
 */
export type Where = "settings" | "sure" | "named-file" | string[];

/** Each says why a value may be harmless, and whether it is still probably a leak. */
export const DOUBTS = {
  unsure: { reason: "it may be a made-up sample", isProbable: true },
  local: { reason: "its host is local or made up", isProbable: true },
  short: { reason: "it is too short to be sure", isProbable: true },
  cut: { reason: "it may be only the start of one", isProbable: true },
  expiring: { reason: "it may be a sample, or have expired", isProbable: true },
  declared: { reason: "a comment beside it says that it is public", isProbable: true },
  browser: { reason: "keys for Firebase and Maps are meant to be public", isProbable: true },
  sealed: { reason: "cosign encrypts its key so that it can be tracked", isProbable: true },
  firebase: { reason: "a key in Firebase's config is meant to be public", isProbable: false },
  typed: { reason: "it reads like a made-up sample", isProbable: false },
  brief: { reason: "it was valid for minutes only", isProbable: false },
  signer: { reason: "it only names the key that signed this URL", isProbable: false },
};

export type Doubt = keyof typeof DOUBTS;

/** A credential in a text. Its span is the part that must never be shown. */
export interface Secret extends Span {
  class: SecretClass;
  /** As in "GitHub token". */
  name: string;
  /** Where it is reported: at its prefix or header. */
  at: number;
  /** The vendor's prefix, which may be shown. */
  prefix?: string;
  /** The same however the credential is wrapped or escaped. */
  value: string;
  /** The password that the value encodes, which must not be shown either. */
  decoded?: string;
  /** Found by decoding base64. */
  isEncoded?: boolean;
  doubt?: Doubt;
  onlyIn?: Where;
}

/** Looked at and harmless: the detector is not asked again before this offset, which keeps the scan linear. */
export interface Harmless {
  end: number;
}

export interface Detector {
  keywords: readonly string[];
  /** Judges the text around one keyword. It reads a bounded stretch, or answers with the end of what it read. */
  detect(text: string, at: number, keyword: string): Secret | Harmless | (Secret | Harmless)[] | undefined;
}
