import { groupBy } from "../../../model/collections.js";
import type { DataNode } from "../../../model/data.js";
import { sliceOf, standIn, type MappedText } from "../../../model/mapped-text.js";
import { hasWildcard, type Dialect } from "../../../model/patterns.js";
import { ranger, type Range } from "../../../model/position.js";
import type { Proof } from "../../../model/proof.js";
import type { Anchor, Base, ConfigFact, PathReference, Reference } from "../../../model/references.js";
import { OWN_FOLDER, ROOT_FOLDER, UNKNOWN } from "../../../syntax/shell/words.js";
import { regexBranches } from "./regex-paths.js";
import { mappedValue } from "./select.js";
import { familyKeyOf } from "./sibling-patterns.js";

export type Value = DataNode | MappedText;
export type Values = Value | readonly Value[] | undefined;
export type PathOptions = Omit<Details<PathReference>, "kind" | "path" | "audience">;

type Details<Each = Reference> = Each extends Reference ? Omit<Each, "text" | "base" | keyof Range> : never;

interface Source {
  text: string;
  range(start: number, end: number): Range;
}

/** Absolute paths, names with a scheme or a scope such as `jsr:a` and `test:unit`, and text that is no path as git spells them. */
const NOT_OURS = /^[/~]|^[A-Za-z][\w+-]{0,30}:|^[\w.+-]{1,30}:[/\\]|[$<>`\n\\]/;

const COMPUTED = /\u{FFFC}|\$[({]|\$[A-Za-z_]|\{\{|\{%|%\(|%\w+%|<[\w .-]{1,60}>|(?:^|\/)path\/to\/|@[A-Z_]{2,60}@/u;

/** Whether a part of a text is filled in later, is a placeholder, or was cut from a longer expression. Such text is never judged. */
export const isComputed = (text: string): boolean => COMPUTED.test(text) || text.includes("{") !== text.includes("}");

/** A leading slash ties a pattern to its base. */
const anchored = (pattern: string) => (pattern.startsWith("/") ? `.${pattern}` : pattern);

const joinPath = (folder: string, path: string) => (folder === "" ? path : `${folder}/${path}`);

/** What a format states its facts to. Each instance has one base folder; `in` and `from` give others. */
export class Collector {
  private constructor(
    private readonly source: Source,
    /** Undefined where the folder cannot be known. */
    readonly base: Base | undefined,
    readonly add: (fact: ConfigFact) => void,
  ) {}

  static of(text: string, facts: ConfigFact[]): Collector {
    return new Collector({ text, range: ranger(text) }, { from: "file", folder: "" }, (fact) => facts.push(fact));
  }

  get fileText(): string {
    return this.source.text;
  }

  at(base: Base | undefined): Collector {
    return new Collector(this.source, base, this.add);
  }

  from(anchor: Anchor): Collector {
    return this.at({ from: anchor, folder: "" });
  }

  /** Moves the base into a folder. With no value it stays. */
  in(folder: Value | undefined): Collector {
    if (folder === undefined) return this;
    const place = this.place(this.texts(folder)[0]?.text ?? UNKNOWN);
    return this.at(place && { ...place.base, folder: joinPath(place.base.folder, place.path) });
  }

  /** For references that lack a part of their proof. The reason follows "though" in the warning. */
  doubting(part: keyof Proof, reason: string): Collector {
    return this.adjusting((fact) => ("text" in fact ? { ...fact, doubts: { ...fact.doubts, [part]: reason } } : fact));
  }

  /** For references that their tool goes on without. */
  optional(): Collector {
    return this.adjusting((fact) => ("text" in fact ? { ...fact, optional: true } : fact));
  }

  /** For the plugins of a tool that may itself be installed outside the manifests, and they with it. */
  loadedBy(host: string): Collector {
    return this.adjusting((fact) => (fact.kind === "package" ? { ...fact, host } : fact));
  }

  /** For references whose absence would tell nothing. */
  undecided(reason: string): Collector {
    return this.adjusting((fact) => ("text" in fact ? { ...fact, undecided: reason } : fact));
  }

  /** Passes each fact through a function, which may drop it. */
  adjusting(adjust: (fact: ConfigFact) => ConfigFact | undefined): Collector {
    return new Collector(this.source, this.base, (fact) => {
      const adjusted = adjust(fact);
      if (adjusted) this.add(adjusted);
    });
  }

  /** The strings among some values. `[name, options]` stands for its name, and a computed value is counted. */
  texts(values: Values): MappedText[] {
    return [values ?? []].flat().flatMap((value): MappedText[] => {
      if (!("type" in value)) return [value];
      if (value.type === "list") return this.texts(value.items[0]);
      if (value.type === "unknown") this.gap(standIn("", value.start), "a value is computed");
      const isText = value.type === "scalar" && typeof value.value === "string" && value.value !== "";
      return isText ? [mappedValue(String(value.value), value, this.source.text)] : [];
    });
  }

  /** Splits a path into where it starts and the way from there. */
  place(text: string): { base: Base; path: string } | undefined {
    const marker = [ROOT_FOLDER, OWN_FOLDER].find((folder) => text === folder || text.startsWith(`${folder}/`));
    const path = marker ? text.slice(marker.length + 1) || "." : text;
    if (NOT_OURS.test(path) || isComputed(path)) return undefined;
    if (marker === OWN_FOLDER) return { base: { from: "file", folder: "" }, path };
    if (!this.base) return undefined;
    const from = this.base.from === "caller" ? "caller" : "root";
    return { base: marker ? { ...this.base, from, folder: "" } : this.base, path };
  }

  gap(at: MappedText, reason: string): void {
    this.add({ kind: "gap", line: this.source.range(at.offsetOf(0), 0).line, reason });
  }

  /** Text that the file does not spell out, as where a variable is filled in, runs to the end of its last word. */
  private spanOf(at: MappedText): [number, number] {
    const [text, start] = [at.text, at.offsetOf(0)];
    if (this.fileText.startsWith(text, start)) return [start, start + text.length];
    const last = Math.max(start, at.offsetOf(text.length - 1));
    return [start, last + (/^[^][^\s"'`,;]*/.exec(this.fileText.slice(last, last + 300))?.[0].length ?? 0)];
  }

  rangeOf(at: MappedText): Range {
    return this.source.range(...this.spanOf(at));
  }

  refer(at: MappedText, details: Details, base = this.base): void {
    const text = at.text.replace(ROOT_FOLDER, ".").replace(OWN_FOLDER, ".");
    const names = [text, ...Object.values(details).flat()].filter((value) => typeof value === "string");
    if (names.some(isComputed)) this.gap(at, "a name is computed");
    else if (!base) this.gap(at, "the working folder is not known");
    else {
      const written = this.fileText.slice(...this.spanOf(at)).slice(0, 500);
      this.add({ ...details, text, ...(written !== text && { written }), base, ...this.rangeOf(at) });
    }
  }

  private placed(at: MappedText, details: (path: string) => Details, meant = at.text): void {
    const place = this.place(meant);
    if (place) this.refer(at, details(place.path), place.base);
    else if (!/^[/~]|^\w+:\/\//.test(at.text))
      this.gap(at, this.base ? "a path is computed" : "the working folder is not known");
  }

  /** Files or folders that must exist. */
  paths(values: Values, options: PathOptions = {}): void {
    for (const at of this.texts(values)) this.placed(at, (path) => ({ kind: "path", path, ...options }));
  }

  /** Patterns that should match something. One with a leading `!` leaves files out. */
  patterns(values: Values, dialect: Dialect = "glob"): void {
    const bySign = groupBy(this.texts(values), ({ text }) => /^!(?!\()/.test(text));
    this.exclusions(bySign.get(true), dialect);
    // `src/*.ts` and `src/*.tsx` in one list count as one pattern, which is alive if either matches.
    for (const group of groupBy(bySign.get(false) ?? [], (at) => familyKeyOf(at.text) ?? at).values()) {
      const globs = group.flatMap(({ text }) => this.place(anchored(text))?.path ?? []);
      if (group[0]) this.placed(group[0], () => ({ kind: "pattern", globs, dialect }), anchored(group[0].text));
    }
  }

  /** Patterns that say where a setting applies. A bare `*.vue` among them need not match. */
  selectors(values: Values, dialect: Dialect = "glob"): void {
    this.byKind().patterns(values, dialect);
  }

  /** The patterns that list the packages of a workspace. */
  members(): Collector {
    return this.adjusting((fact) => (fact.kind === "pattern" ? { ...fact, members: true } : fact));
  }

  /** Patterns of what a tool is to leave out. */
  exclusions(values: Values, dialect: Dialect = "glob"): void {
    for (const written of this.texts(values)) {
      const at = written.text.startsWith("!") ? sliceOf(written, 1) : written;
      this.placed(at, (path) => ({ kind: "pattern", globs: [path], dialect, excludes: true }), anchored(at.text));
    }
  }

  private byKind(): Collector {
    return this.adjusting((fact) => (fact.kind === "pattern" ? { ...fact, byKind: true } : fact));
  }

  /** Each is a path that must exist or, if it has a wildcard, a pattern. */
  pathsOrPatterns(values: Values, options: PathOptions = {}): void {
    const texts = this.texts(values);
    // `app/[id]/page.js` and `[ab].js` look alike, and a pattern is also tried as a plain name.
    const isPattern = ({ text }: MappedText) => hasWildcard(text) || text.startsWith("!");
    this.patterns(texts.filter((at) => isPattern(at) && !at.text.startsWith("/")));
    this.paths(
      texts.filter((at) => !isPattern(at)),
      options,
    );
  }

  /** Regular expressions over paths. */
  regexes(values: Values, { excludes = false } = {}): void {
    for (const { source, globs } of this.texts(values).flatMap(regexBranches)) {
      if (globs.length > 0) this.byKind().refer(source, { kind: "pattern", globs, dialect: "fnmatch", excludes });
      else if (source.text.includes("/")) this.gap(source, "a regular expression is more than a list of names");
    }
  }

  /** Paths that something writes, so that they need not be tracked. */
  outputs(values: Values): void {
    for (const { text } of this.texts(values)) {
      const place = this.place(text);
      if (place) this.add({ kind: "output", ...place });
    }
  }
}
