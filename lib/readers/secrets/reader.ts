import { digest } from "../../model/digest.js";
import { locator, type Position } from "../../model/position.js";
import type { Reader } from "../../model/reader.js";
import type { Secret } from "./detector.js";

/** All that may be kept of a credential. */
export interface SecretFact extends Position, Pick<Secret, "class" | "name" | "prefix" | "doubt" | "isEncoded"> {
  hash: string;
}

export const secretReader: Reader<SecretFact> = {
  id: "secrets",
  linear: true,
  seesSecrets: true,
  async load() {
    const { distinctSecrets } = await import("./scan.js");
    return (text) => {
      const locate = locator(text);
      return distinctSecrets(text).map((secret) => {
        const { name, prefix, doubt, isEncoded } = secret;
        return {
          class: secret.class,
          name,
          prefix,
          doubt,
          isEncoded,
          hash: digest(secret.value),
          ...locate(secret.at),
        };
      });
    };
  },
};
