import type { LeakCheck, Scan } from "../../lib/model/check.js";
import type { Configurable } from "../../lib/model/configurable.js";
import type { Draft } from "../../lib/model/finding.js";
import { isTestSide, isVendored } from "../../lib/model/path-roles.js";
import { createdAccountsReader } from "../../lib/readers/homes/created.js";
import { namesNobody } from "../../lib/readers/homes/nobody.js";
import { homeReader, type HomeFact } from "../../lib/readers/homes/reader.js";
import type { Options } from "./options.js";
import { rules, type RuleName } from "./rules.js";

const SHORTEST_ACCOUNT = 5;
const IMAGE_RECIPE = /(?:docker|container|earth)file[^/]*$|(?:^|\/)\.?(?:devcontainer|docker)\/.*\.sh$/i;
const CREDIT_FILE =
  /(?:^|\/)(?:(?:un)?licen[cs]e|copying|notice|authors|contributors|maintainers|(?:code)?owners|credits|thanks|funding|citation|\.mailmap|\.all-contributorsrc)(?:[._-][^/]*)?$/i;

function toDraft(path: string, { line, column, account, home }: HomeFact): Draft<RuleName> {
  const isDoubtful = isTestSide(path) || isVendored(path) || home?.mayBeRoute;
  const place = { path, line, column, severity: isDoubtful ? ("warning" as const) : undefined };
  if (!home)
    return { ...place, rule: "account-name", subject: account, message: `${account} is this machine's account name` };
  return {
    ...place,
    rule: "home-folder",
    subject: home.written,
    message: `${home.written} ${home.mayBeRoute ? "may be" : "is"} a person's home folder`,
    help: `${rules["home-folder"].mend}\nif ${account} is no person, add it to \`home-paths.allow\` in hygiene.yaml`,
  };
}

export const homePaths: LeakCheck<Options, RuleName> & Configurable<Options> = {
  id: "home-paths",
  summary: "paths into a person's home; this machine's account name",
  rules,
  schema: async () => (await import("./options.js")).schema,

  async scan(tree, options, context): Promise<Scan<HomeFact, RuleName>> {
    const allowed = new Set(options?.allow?.map((name) => name.toLowerCase()));
    const recipes = tree.paths.filter((path) => IMAGE_RECIPE.test(path));
    const created = new Set([...(await tree.read(createdAccountsReader, recipes)).values()].flat());
    const isLeak = (path: string, { account, home }: HomeFact): boolean => {
      const name = account.toLowerCase();
      if (allowed.has(name)) return false;
      return home ? !(home.isLinux && created.has(name)) : !created.has(name) && !CREDIT_FILE.test(path);
    };
    return {
      reader: homeReader(context.accounts.filter((name) => name.length >= SHORTEST_ACCOUNT && !namesNobody(name))),
      judge: (path, facts) => facts.filter((fact) => isLeak(path, fact)).map((fact) => toDraft(path, fact)),
    };
  },
};
