import * as z from "zod/mini";
import { described, listOf, text } from "../../lib/model/schemas.js";

export const schema = z.strictObject({
  folders: z.optional(described(listOf(text), "Globs of the folders that hold records, in place of the usual ones.")),
  index: z.optional(described(listOf(text), "The pages that must list every record, in place of those found.")),
  gaps: z.optional(described(z.boolean(), "Report a number that is skipped. Off by default.")),
});

export type Options = z.output<typeof schema>;
