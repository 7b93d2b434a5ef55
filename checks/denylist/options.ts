import * as z from "zod/mini";
import { described, regularExpression, text } from "../../lib/model/schemas.js";

const term = z
  .strictObject({
    text: z.optional(described(text, "Matches in any case, also inside a word.")),
    pattern: z.optional(described(regularExpression, "A JavaScript regular expression. Case matters.")),
    why: z.optional(described(text, "Shown with each finding.")),
  })
  .check(
    z.refine(
      ({ text, pattern }) => (text === undefined) !== (pattern === undefined),
      "give either `text` or `pattern`",
    ),
  );

export const schema = z.strictObject({
  terms: z.optional(
    described(z.array(term), "What must not be published. Private terms go in the untracked .hygiene-denylist."),
  ),
});

export type Options = z.output<typeof schema>;
