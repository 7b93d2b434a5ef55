import * as z from "zod/mini";
import { described, listOf, regularExpression, text } from "../../lib/model/schemas.js";

const place = z
  .strictObject({
    file: described(listOf(text), "A path or glob from the root. With no key or pattern, all its text is the version."),
    key: z.optional(described(text, "A dotted key in a JSON, YAML, TOML or INI file, such as project.version.")),
    pattern: z.optional(described(regularExpression, "A regular expression whose group captures the version.")),
  })
  .check(z.refine(({ key, pattern }) => !key || !pattern, "give a `key` or a `pattern`, not both"));

const version = z.strictObject({
  places: described(
    z.array(place).check(z.minLength(1, "it needs at least one place")),
    "Where the version is written. The first is the truth.",
  ),
  tag: z.optional(
    described(
      z.string().check(z.regex(/\{version\}/, "it must hold {version}")),
      'The shape of its release tags, such as "v{version}". A pushed tag of this shape must agree.',
    ),
  ),
});

export const schema = z.record(text, described(version, "One version, under a name of your choice."));

export type Place = z.output<typeof place>;
export type Options = z.output<typeof schema>;
