import type { Rule } from "../../lib/model/finding.js";

export const rules = {
  "missing-file": {
    severity: "error",
    summary: "A link or image points at a file that is not tracked.",
    why: "Moving or renaming a file breaks the links to it, and nothing says so until a reader follows one.",
    mend: "Point the link at the file's present path, in its exact letter case, or `git add` the file.",
  },
  "missing-anchor": {
    severity: "error",
    summary: "A link's fragment names no heading or id of its page.",
    why: "Rewording a heading changes its anchor. The link still opens the page, at the top, so the break is easy to miss.",
    mend: "Use the anchor that the page's renderer gives the heading, or give the heading an id that lasts.",
  },
  "missing-line": {
    severity: "warning",
    summary: "A link points past the last line of a file.",
    why: "The file has changed since the link was written, so the link no longer shows what it meant to.",
    mend: "Point at the present lines, or link to the file at a fixed commit.",
  },
  unpublished: {
    severity: "warning",
    summary: "A link on a site's page works in the repository, but not on the built site.",
    why: "A site publishes only some of the tree, and at addresses of its own.",
    mend: "Link to the file's full URL, or make it part of the site.",
  },
  "missing-folder": {
    severity: "error",
    summary: "The config states the renderer of a folder that is not tracked.",
    why: "The pages that were meant are then judged by another renderer's rules.",
    mend: "Correct the folder under `links.renderers`, or remove the entry.",
  },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof rules;
