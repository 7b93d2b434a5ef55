import { lazy } from "../../model/collections.js";
import { assignments } from "./assignments.js";
import { forEachBase64Text } from "./base64.js";
import type { Detector, Secret } from "./detector.js";
import { keywordSearch } from "./keywords.js";
import { KINDS } from "./kinds/index.js";
import { pemKeys } from "./private-keys.js";
import { tokenDetector } from "./tokens.js";
import { urlPasswords } from "./url-passwords.js";

/** A Kubernetes secret that holds a Docker config is base64 twice over. */
const DEEPEST_ENCODING = 2;

const search = lazy(() => {
  const detectors = [...KINDS.map(tokenDetector), pemKeys, urlPasswords, assignments];
  return keywordSearch(detectors.flatMap((detector) => detector.keywords.map((word) => [word, detector] as const)));
});

/** Every match of every detector. They may overlap. */
export function allSecrets(text: string, depth = 0): Secret[] {
  const secrets: Secret[] = [];
  const doneUntil = new Map<Detector, number>();
  search()(text, (detector, at, keyword) => {
    if (at < (doneUntil.get(detector) ?? 0)) return;
    const result = detector.detect(text, at, keyword);
    if (!result) return;
    doneUntil.set(detector, result.end);
    if ("class" in result) secrets.push(result);
  });
  if (depth < DEEPEST_ENCODING)
    forEachBase64Text(text, (span, decoded) => {
      for (const secret of distinctSecrets(decoded, depth + 1))
        if (secret.class !== "assignment") secrets.push({ ...secret, ...span, at: span.start, isEncoded: true });
    });
  return secrets;
}

const STRENGTH = { assignment: 0, "url-password": 1, token: 3, "private-key": 5 };
const strengthOf = (secret: Secret): number =>
  STRENGTH[secret.class] - (secret.class === "token" && secret.doubt ? 2.5 : 0);

/** Each credential once, in the order of the text: a token in a URL is not also the URL's password. */
export function distinctSecrets(text: string, depth = 0): Secret[] {
  const kept: Secret[] = [];
  for (const secret of allSecrets(text, depth).sort((a, b) => a.at - b.at)) {
    const last = kept.at(-1);
    if (!last || secret.at >= last.end || (last.isEncoded && secret.isEncoded)) kept.push(secret);
    else if (strengthOf(secret) > strengthOf(last)) kept[kept.length - 1] = secret;
  }
  return kept;
}
