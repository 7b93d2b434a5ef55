import { memoize } from "../../lib/model/collections.js";
import { nearest } from "../../lib/model/nearest.js";
import { childOf, folderOf, nameOf, resolvePath } from "../../lib/model/paths.js";
import { hasWildcard, parsePattern } from "../../lib/model/patterns.js";
import type { Provision, TargetReference } from "../../lib/model/references.js";
import { MAKEFILES } from "../../lib/project/config/bases.js";
import type { Stated } from "../../lib/project/config/facts.js";
import type { Inventory } from "./inventory.js";
import { whereItWent } from "./paths.js";
import type { Project } from "./project.js";
import { didYouMean, mildest, type Resolution } from "./resolution.js";

type Target = Stated<TargetReference>;

/** The rules of a Makefile and of all that it includes. */
interface RuleSet {
  files: Set<string>;
  names: Set<string>;
  patterns: ((name: string) => boolean)[];
  phony: Set<string>;
  /** It has more rules than can be known. */
  open: boolean;
}

const GENERATORS = ["Makefile.in", "Makefile.am", "Makefile.PL", "configure", "configure.ac", "CMakeLists.txt"];
/** The sources from which make's built-in rules make a file. */
const BUILT_IN_SOURCES = /^\.(?:c|cc|cpp|C|o|s|S|f|F|y|l|sh|tex|texi|texinfo)$/;

const plain = (name: string) => name.replace(/^(?:\.\/)+|\/+$/g, "");

function stemMatcher(target: string): (name: string) => boolean {
  const [head = "", ...rest] = target.split("%");
  const tail = rest.at(-1) ?? "";
  // A pattern with no slash is matched against the last segment.
  return (name) => name.endsWith(tail) && (name.startsWith(head) || nameOf(name).startsWith(head));
}

/** The rule `.txt.html` makes a.html of a.txt, which is a file or has a rule itself. */
function hasSuffixRule(inventory: Inventory, names: Set<string>, folder: string, name: string): boolean {
  const [, stem = name, suffix = ""] = /^(.+)(\.[^./]+)$/.exec(name) ?? [];
  return [...names].some((rule) => {
    const from = rule.endsWith(suffix) ? rule.slice(0, rule.length - suffix.length) : "";
    return (
      /^\.[^./]+$/.test(from) && (names.has(stem + from) || inventory.has(resolvePath(folder, stem + from) ?? "/"))
    );
  });
}

export class Targets {
  private readonly rulesByFile: Map<string, Extract<Provision, { kind: "rules" }>>;
  private readonly ruleSet = memoize((folder: string) => memoize((makefile: string) => this.gather(folder, makefile)));

  /** A fragment may count on the rules of whichever Makefile includes it. */
  private readonly usersOf = memoize((fragment: string): string[] =>
    [...this.rulesByFile.keys()].filter(
      (file) => MAKEFILES.includes(nameOf(file)) && this.ruleSet(folderOf(file))(file).files.has(fragment),
    ),
  );

  constructor(private readonly project: Project) {
    this.rulesByFile = new Map(project.facts.ofKind("rules").map((rules) => [rules.file, rules]));
  }

  judge(target: Target): Resolution {
    if (target.role === "goal" && /[*?]/.test(target.text)) return { gap: "the shell expands it" };
    if (target.role === "goal")
      return mildest(this.project.bases.resolve(target, ".").map((folder) => this.judgeGoal(target, folder)));
    const users = this.usersOf(target.file);
    if (users.length === 0)
      return this.rulesByFile.get(target.file)?.targets.includes(target.text)
        ? undefined
        : { gap: "no Makefile is known to include this file" };
    return mildest(
      users.flatMap((file) =>
        this.project.bases
          .resolve({ file, base: target.base }, ".")
          .map((folder) => this.judgeIn(target, folder, file)),
      ),
    );
  }

  private included(folder: string, include: string): string[] | undefined {
    if (!hasWildcard(include)) return [resolvePath(folder, include) ?? include];
    const [pattern] = parsePattern(include, "glob") ?? [];
    const start = pattern && resolvePath(folder, pattern.prefix);
    if (start === undefined) return undefined;
    const prefix = childOf(start, "");
    return [...this.rulesByFile.keys()].filter(
      (file) => file.startsWith(prefix) && pattern?.matches(file.slice(prefix.length)),
    );
  }

  private gather(folder: string, makefile: string): RuleSet {
    const set: RuleSet = { files: new Set([makefile]), names: new Set(), patterns: [], phony: new Set(), open: false };
    for (const file of set.files) {
      const rules = this.rulesByFile.get(file);
      set.open ||= !rules || rules.open;
      for (const name of rules?.targets ?? []) {
        if (name.includes("%")) set.patterns.push(stemMatcher(plain(name)));
        else set.names.add(plain(name));
      }
      for (const name of rules?.phony ?? []) set.phony.add(name);
      for (const { path, optional } of rules?.includes ?? []) {
        const found = this.included(folder, path);
        // An optional file that is not tracked holds someone's settings or a compiler's list of headers.
        const isPersonal = (place: string) =>
          optional &&
          !place.includes("\u{FFFC}") &&
          !this.project.inventory.has(place) &&
          !this.project.inventory.obstacle(place);
        set.open ||= !found;
        for (const place of found ?? [])
          if (!isPersonal(place) && !/(?:^|\/)\.env\b[^/]*$/.test(place)) set.files.add(place);
      }
    }
    return set;
  }

  private judgeGoal(target: Target, folder: string): Resolution {
    const { inventory } = this.project;
    if (!inventory.tree.folders.has(folder)) return { gap: "its folder is not in the repository" };
    const paths = (target.makefile ? [target.makefile] : MAKEFILES).flatMap((name) => resolvePath(folder, name) ?? []);
    const makefile = paths.find((path) => inventory.has(path));
    if (makefile) return this.judgeIn(target, folder, makefile);
    // With no Makefile, make's built-in rules still turn hello.c into hello.
    if (inventory.someStartingWith(childOf(folder, target.text), (rest) => BUILT_IN_SOURCES.test(rest)))
      return undefined;
    const isGenerated =
      paths.some((path) => inventory.isGenerated(path)) ||
      GENERATORS.some((name) => inventory.has(childOf(folder, name)));
    if (isGenerated || target.makefile) return { gap: "its Makefile is not tracked" };
    return {
      rule: "missing-target",
      message: `${target.text} is made in ${folder || "the root folder"}, which has no Makefile`,
      help: "run it in the folder of its Makefile, or remove the command",
    };
  }

  private judgeIn({ text, role }: Target, folder: string, makefile: string): Resolution {
    const { inventory } = this.project;
    const { names, patterns, phony, open } = this.ruleSet(folder)(makefile);
    const name = plain(text);
    if (names.has(name) || patterns.some((matches) => matches(name))) return undefined;
    // make looks for `-lm` among the system's libraries.
    if (role === "prerequisite" && name.startsWith("-l")) return undefined;
    const path = resolvePath(folder, name);
    if (role !== "phony" && !phony.has(name)) {
      if (path === undefined) return { gap: "it leads out of the repository" };
      if (hasSuffixRule(inventory, names, folder, name)) return undefined;
      const stem = path.replace(/\.(?:o|c|dvi|info)$/, "");
      if (inventory.has(path) || inventory.someStartingWith(stem, (rest) => BUILT_IN_SOURCES.test(rest)))
        return undefined;
      if (role === "prerequisite" && inventory.isGenerated(path)) return undefined;
      const obstacle = name.includes("/") && inventory.obstacle(path);
      if (obstacle) return obstacle;
    }
    if (open) return { gap: "the Makefile has rules that are computed or come from elsewhere" };
    // `FORCE` needs no rule: it is there to make others run.
    if (phony.has(name) && /force|always|phony/i.test(name)) return undefined;
    const help =
      didYouMean(nearest(name, names)) ?? (path && /[./]/.test(name) ? whereItWent(inventory, path) : undefined);
    if (phony.has(name))
      return {
        rule: "missing-target",
        severity: "warning",
        message: `${name} is declared phony but has no rule, so making it does nothing`,
        makefile,
        help,
      };
    return {
      rule: "missing-target",
      message: `${makefile} has no rule for ${name}${role === "goal" ? "" : ", and there is no such file"}`,
      help,
      makefile,
      lost: /[./]/.test(name) ? text : undefined,
    };
  }
}
