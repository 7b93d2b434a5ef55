import * as z from "zod/mini";
import { described, listOf, text } from "../../lib/model/schemas.js";

export const schema = z.strictObject({
  generated: z.optional(described(listOf(text), "Globs of paths that a build creates and .gitignore does not cover.")),
  installed: z.optional(described(listOf(text), "Packages that come from outside the manifests, such as a CI image.")),
});

export type Options = z.output<typeof schema>;
