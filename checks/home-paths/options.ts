import * as z from "zod/mini";
import { described, listOf, text } from "../../lib/model/schemas.js";

export const schema = z.strictObject({
  allow: z.optional(described(listOf(text), "Accounts that belong to no person, such as a server's deploy account.")),
});

export type Options = z.output<typeof schema>;
