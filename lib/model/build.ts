declare const BUILD: { version: string; id: string } | undefined;

/** Filled in by the bundler. The id changes with every change to the source. */
export const build = typeof BUILD === "undefined" ? { version: "0.0.0", id: "source" } : BUILD;
