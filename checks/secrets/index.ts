import type { LeakCheck, Scan } from "../../lib/model/check.js";
import type { Configurable } from "../../lib/model/configurable.js";
import { FILE_START, rangeOf } from "../../lib/model/position.js";
import { judgeWithArchives } from "../../lib/readers/leaks/parts.js";
import type { SecretClass } from "../../lib/readers/leaks/secrets/detector.js";
import { isSecret, secretReader, type LeakFact, type SecretFact } from "../../lib/readers/leaks/secrets/reader.js";
import { draftsOf } from "./drafts.js";
import type { Options } from "./options.js";
import { rules } from "./rules.js";
import { testKeyFolders } from "./test-keys.js";

const WHOLE_FILE = rangeOf(FILE_START);
/** Spares most paths the scan. */
const TOKEN_LENGTH = /[\w.-]{20}/;

export const secrets: LeakCheck<Options, SecretClass> & Configurable<Options> = {
  id: "secrets",
  summary: "credentials",
  rules,
  schema: async () => (await import("./options.js")).schema,

  async scan(tree, options, context): Promise<Scan<LeakFact, SecretClass>> {
    const kinds = options?.kinds ?? [];
    const patternAt = context.configLocation(kinds.length === 1 ? ["secrets", "kinds", 0] : ["secrets", "kinds"]);
    const reader = { ...secretReader(kinds), patternAt: kinds.length > 0 ? patternAt : undefined };
    const read = await reader.load();
    const testKeys = await testKeyFolders(tree);
    return {
      reader,
      ...judgeWithArchives((path, facts: SecretFact[]) => draftsOf(path, facts, testKeys)),
      judgePath(name) {
        if (kinds.length === 0 && !TOKEN_LENGTH.test(name)) return undefined;
        const tokens = read(name)
          .filter(isSecret)
          .filter((fact) => fact.class === "token" && !fact.doubt);
        const [draft] = draftsOf(name, tokens);
        return draft && { ...draft, ...WHOLE_FILE, message: `the name holds a credential: ${draft.message}` };
      },
    };
  },
};
