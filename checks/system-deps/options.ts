import * as z from "zod/mini";
import { described, listOf, text } from "../../lib/model/schemas.js";

export const optionsSchema = z.strictObject({
  allow: described(z.optional(listOf(text)), "Further programs that need no entry. `*` matches any characters."),
});

export type Options = z.output<typeof optionsSchema>;
