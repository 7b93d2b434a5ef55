import * as z from "zod/mini";
import { messageOf } from "./errors.js";

/** Gives a value the description that editors show from the JSON Schema. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.clone().check(z.describe(description));
}

export const text = z.string().check(z.regex(/\S/, "it must not be empty"));

/** A list, where one item may be written without the brackets. */
export function listOf<Item extends z.ZodMiniType>(item: Item) {
  return z.pipe(
    z.union([z.array(item), item]),
    z.transform((value) => (Array.isArray(value) ? value : [value]) as z.output<Item>[]),
  );
}

export const regularExpression = text.check(
  z.superRefine((source: string, context) => {
    try {
      new RegExp(source);
    } catch (error) {
      context.addIssue(messageOf(error));
    }
  }),
);
