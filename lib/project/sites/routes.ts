import { isWithin, nameOf } from "../../model/paths.js";
import { escapeRegExp } from "../../model/words.js";
import type { ScriptSettings } from "../../readers/docs/sites/script-settings.js";
import { doubted } from "./doubts.js";
import type { Files } from "./files.js";
import type { Target } from "./target.js";
import { lettersOf } from "./slugs.js";
import { assetsAt, below, routeKey, withoutExtension } from "./urls.js";

/** What a site serves at each address. */
export class Routes {
  private readonly targets = new Map<string, Target>();
  private readonly open: { pattern: RegExp; why: string }[] = [];
  private readonly unplaced = new Map<string, string>();
  private doubt: string | undefined;

  /** `assetFolders` are copied to the site as they are. */
  constructor(
    private readonly files: Files,
    private readonly assetFolders: readonly string[],
  ) {
    for (const path of files.symlinkedPages())
      this.addUnplaced(
        nameOf(routeKey(withoutExtension(path))).replace(/^[\d-]{11}/, ""),
        "a symlink may put a page there",
      );
  }

  add(address: string, file: string): void {
    const known = this.targets.get(routeKey(address));
    if (!known || !("found" in known)) this.targets.set(routeKey(address), { found: file });
  }

  addUnknown(address: string, why: string): void {
    if (!this.targets.has(routeKey(address))) this.targets.set(routeKey(address), { unknown: why });
  }

  /** A page of which only the last part of the address is known. */
  addUnplaced(name: string, why: string): void {
    this.unplaced.set(lettersOf(name), why);
  }

  /** Marks a folder at which the build puts more. What may be anywhere in the site is only a doubt. */
  leaveOpen(folder: string, why: string): void {
    if (routeKey(folder) === "") this.doubt ??= why;
    else this.leaveMatchesOpen(new RegExp(`^${escapeRegExp(routeKey(folder))}(?:/|$)`), why);
  }

  /** Where code works out a setting that places the site's files, no address is surely missing. */
  doubtComputed(settings: ScriptSettings, keys: readonly string[]): void {
    const computed = keys.find((key) => settings.isComputed(...key.split(".")));
    if (computed !== undefined) this.leaveOpen("", `the site's ${computed} is computed`);
  }

  leaveMatchesOpen(pattern: RegExp, why: string): void {
    this.open.push({ pattern, why });
  }

  /** A route with parameters, as in `blog/[slug]` or `[...path].png`. */
  addDynamic(route: string, why: string): void {
    const pieces = routeKey(route).split(/(\/?\[\.\.\.[^\]]*\]\/?|\[[^\]]*\])/);
    const sourceOf = (piece: string, index: number) =>
      index % 2 === 0 ? escapeRegExp(piece) : piece.includes("...") ? ".*" : "[^/]+";
    if (pieces.every((piece, index) => index % 2 === 1 || /^\/?$/.test(piece))) this.leaveOpen("", why);
    else
      this.leaveMatchesOpen(
        new RegExp(`^${pieces.slice(0, MOST_PIECES).map(sourceOf).join("")}${pieces.length > MOST_PIECES ? "" : "$"}`),
        why,
      );
  }

  /** The first of the addresses that is served. `sources` are the files that would serve them if they were there. */
  at(addresses: readonly string[], sources: readonly string[]): Target {
    const keys = addresses.map(routeKey);
    const assets = addresses.flatMap((address) => this.assetFolders.flatMap((folder) => assetsAt(folder, address)));
    const target = keys.map((key) => this.targets.get(key)).find(Boolean) ?? this.files.first(assets);
    if (!("missing" in target)) return target;
    const unknown =
      this.open.find(({ pattern }) => keys.some((key) => pattern.test(key)))?.why ??
      this.unplaced.get(lettersOf(nameOf(keys[0] ?? ""))) ??
      (addresses.some((address) => USUALLY_GENERATED.test(address)) ? "the build may generate it" : undefined);
    if (unknown !== undefined) return { unknown };
    const missing = { missing: [...sources, ...target.missing] };
    return this.doubt === undefined ? missing : doubted(missing, { absent: this.doubt });
  }
}

/** Each parameter of a route multiplies the time that a match may take. */
const MOST_PIECES = 9;
/** Feeds, site maps and the like. */
const USUALLY_GENERATED = /\.(?:rss|atom|xml)$|(?:^|\/)(?:llms[\w-]*|robots)\.txt$|^404(?:\.html)?$/;

/** An address as written, and without the path at which the site is served. */
export const withAndWithout = (base: string, address: string): string[] =>
  base !== "" && isWithin(base, address) ? [below(base, address), address] : [address];

export const LEAVES_SITE: Target = { unknown: "it leaves the site" };
/** With no config, nothing is known of where a site is served or what else it holds. */
export const NO_CONFIG: [RegExp, string] = [/^/, "the site's config is not in the tree"];
