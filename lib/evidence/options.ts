import * as z from "zod/mini";

/** The top-level keys of hygiene.yaml that the evidence commands own. */
export const evidenceKeys = { "verify-red": z.optional(z.strictObject({})) };
