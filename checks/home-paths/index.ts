import type { LeakCheck, Scan } from "../../lib/model/check.js";
import { lazy } from "../../lib/model/collections.js";
import type { Configurable } from "../../lib/model/configurable.js";
import { nameOf } from "../../lib/model/paths.js";
import { createdAccountsReader, imageHomesReader, titleReader } from "../../lib/readers/leaks/homes/created.js";
import { isDistinctive } from "../../lib/readers/leaks/homes/placeholders.js";
import { homeReader, type HomeFact } from "../../lib/readers/leaks/homes/reader.js";
import { draftsOf, type Accounts } from "./drafts.js";
import type { Options } from "./options.js";
import { rules, type RuleName } from "./rules.js";

const IMAGE_RECIPE =
  /(?:docker|container|earth)file[^/]*$|(?:^|\/)\.?(?:devcontainer|docker)\/.*\.sh$|devcontainer\.json$|compose[^/]*\.ya?ml$/i;
const README = "README.md";
const CREDIT_FILE =
  /(?:^|\/)(?:(?:un)?licen[cs]e|copying|notice|authors|contributors|maintainers|(?:code)?owners|credits|thanks|funding|citation|\.mailmap|\.all-contributorsrc)(?:[._-][^/]*)?$/i;

export const homePaths: LeakCheck<Options, RuleName> & Configurable<Options> = {
  id: "home-paths",
  summary: "paths into a person's home; this machine's account name",
  rules,
  schema: async () => (await import("./options.js")).schema,

  async scan(tree, options, context): Promise<Scan<HomeFact, RuleName>> {
    const allowed = new Set(options?.allow?.map((name) => name.toLowerCase()));
    const recipes = tree.paths.filter((path) => IMAGE_RECIPE.test(path));
    const created = new Set([...(await tree.read(createdAccountsReader, recipes)).values()].flat());
    const imageHomes = [...(await tree.read(imageHomesReader, recipes)).values()].flat();
    const ownNames = lazy(() => new Set([...[...tree.folders].map(nameOf), ...imageHomes]));
    const titles = await tree.read(titleReader, tree.files.has(README) ? [README] : []);
    const titleWords = new Set(titles.get(README));
    const isProjectName = (name: string) => [name, name.split("-")[0] ?? ""].some((form) => ownNames().has(form));
    const isLeak = (path: string, { account, home }: HomeFact): boolean => {
      const name = account.toLowerCase();
      if (allowed.has(name)) return false;
      return home ? !(home.isLinux && created.has(name)) : !created.has(name) && !CREDIT_FILE.test(path);
    };
    const own = new Set(context.accounts.map((name) => name.toLowerCase()));
    const accounts: Accounts = {
      isOwn: (name) => own.has(name.toLowerCase()),
      isProjectName,
      isInTitle: (name) => titleWords.has(name.toLowerCase()),
    };
    return {
      reader: homeReader(context.accounts.filter(isDistinctive)),
      judge: (path, facts) =>
        draftsOf(
          path,
          facts.filter((fact) => isLeak(path, fact)),
          accounts,
        ),
    };
  },
};
