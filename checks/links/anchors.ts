import { lazy } from "../../lib/model/collections.js";
import { MOST_GUESSES, nearest } from "../../lib/model/nearest.js";
import type { AnchorRules } from "../../lib/project/sites/site.js";
import { headingText, lettersOf } from "../../lib/project/sites/slugs.js";
import type { Anchor, Generator, Heading } from "../../lib/readers/docs/facts.js";

const GENERATORS: Record<Generator, string> = {
  template: "a template in that page may generate the anchor",
  component: "a component in that page may generate the anchor",
  directive: "a directive in that page may generate the anchor",
};

/** The id of each heading and term, in order. */
export function headingIds(
  anchors: readonly Anchor[],
  rules: AnchorRules,
  textOf = rules.headingTexts?.[0] ?? headingText(),
): Map<string, Anchor> {
  const { explicitIds, repeatMark = "-" } = rules;
  const slugOf = ({ text, bare = text, parts = [{ type: "text", value: text }] }: Heading) => {
    const shown = textOf(parts);
    return rules.slug(explicitIds ? shown.slice(0, shown.length - (text.length - bare.length)) : shown);
  };
  const ids = new Map<string, Anchor>();
  const repeats = new Map<string, number>();
  // Python-Markdown gives no empty id, and counts on from a number that a slug already ends in.
  const isPython = repeatMark === "_";
  for (const anchor of anchors) {
    if (anchor.kind === "heading" && anchor.id !== undefined && explicitIds) ids.set(anchor.id, anchor);
    else if (anchor.kind === "heading" || (anchor.kind === "term" && rules.termIds)) {
      let id = slugOf({ ...anchor, kind: "heading" });
      const [, stem = id, first = 0] = (isPython && /^(.*)_(\d+)$/.exec(id)) || [];
      while (ids.has(id) || (isPython && id === "")) {
        const number = Math.max(repeats.get(stem) ?? 0, Number(first)) + 1;
        repeats.set(stem, number);
        id = `${stem}${repeatMark}${number}`;
      }
      ids.set(id, anchor);
    }
  }
  return ids;
}

function idsOf(anchors: readonly Anchor[], rules: AnchorRules): Set<string> {
  const counts = {
    element: true,
    footnote: true,
    attribute: rules.explicitIds,
    fence: rules.fenceIds ?? rules.explicitIds,
  };
  return new Set([
    ...(rules.headingTexts ?? [undefined]).flatMap((textOf) => [...headingIds(anchors, rules, textOf).keys()]),
    ...anchors.flatMap((anchor) =>
      anchor.kind !== "heading" && "id" in anchor && counts[anchor.kind] ? anchor.id : [],
    ),
  ]);
}

/** The fragments that lead somewhere in one rendered page. */
export class PageAnchors {
  private readonly ids: Set<string>;
  private readonly byLetters = lazy(() => new Map([...this.ids].reverse().map((id) => [lettersOf(id), id])));
  private readonly generators;
  private readonly tabs;
  private guesses = 0;

  constructor(
    anchors: readonly Anchor[],
    private readonly rules: AnchorRules,
  ) {
    this.ids = idsOf(anchors, rules);
    this.tabs = anchors.flatMap((anchor) =>
      anchor.kind === "tab" && rules.tabIds ? lettersOf(anchor.text) || [] : [],
    );
    this.generators = anchors.flatMap((anchor) =>
      anchor.kind === "generator" && rules.generators.includes(anchor.syntax) ? anchor : [],
    );
  }

  /** Why the page may have more. */
  get doubt(): string | undefined {
    const [generator] = this.generators;
    return generator && GENERATORS[generator.syntax];
  }

  has(fragment: string): boolean {
    const { ids, rules } = this;
    // A browser takes "top" for the top of any page.
    if (ids.has(fragment) || fragment.toLowerCase() === "top" || rules.builtIn?.test(fragment)) return true;
    if (rules.respell && ids.has(rules.respell(fragment))) return true;
    if (this.tabs.some((tab) => lettersOf(fragment.replace(/_\d+$/, "")).endsWith(tab))) return true;
    return rules.approximate === true && this.byLetters().has(lettersOf(fragment));
  }

  /** Whether a directive of the page gives ids like this one. */
  generates(fragment: string): boolean {
    return this.generators.some(({ name }) => name !== undefined && fragment.startsWith(name));
  }

  nearest(fragment: string): string | undefined {
    if (++this.guesses > MOST_GUESSES) return undefined;
    const extended = [...this.ids].filter(
      (id) => id.startsWith(fragment) || (id.length > 3 && fragment.startsWith(`${id}-`)),
    );
    return (
      this.byLetters().get(lettersOf(fragment)) ??
      nearest(fragment, this.ids) ??
      (extended.length === 1 ? extended[0] : undefined)
    );
  }
}
