import * as z from "zod/mini";
import { described, listOf, regularExpression, text } from "../../lib/model/schemas.js";

const program = z.strictObject({
  sources: described(listOf(text), "Globs of the files that define the subcommands."),
  spec: described(listOf(text), "The Markdown file that holds the promises, or globs of several."),
  pattern: z.optional(
    described(regularExpression, "For any other framework: a regular expression whose group captures a subcommand."),
  ),
});

export const schema = z.record(text, described(program, "A program, under the name that users type."));

export type Program = z.output<typeof program>;
export type Options = z.output<typeof schema>;
