import { CHECKS } from "../checks/index.js";
import { ruleCatalog } from "../lib/model/catalog.js";
import { CannotCheck } from "../lib/model/errors.js";
import { nearest } from "../lib/model/nearest.js";
import { painter } from "../lib/report/style.js";
import type { Register } from "./subcommand.js";
import { printLines, wantsColour } from "./terminal.js";

export const registerExplain: Register = (program) => {
  program
    .command("explain")
    .description("say why a rule exists and how to mend a finding")
    .argument("<rule>", "a rule, or a check for all its rules")
    .action((wanted: string) => {
      const catalog = ruleCatalog(CHECKS);
      const rules = [...catalog].filter(([name]) => name === wanted || name.split("/").includes(wanted));
      if (rules.length === 0) {
        const guess = nearest(wanted, [...catalog.keys(), ...CHECKS.map(({ id }) => id)]);
        const advice = guess ? `did you mean \`${guess}\`?` : "`hygiene list --rules` shows them";
        throw new CannotCheck(`there is no rule \`${wanted}\`; ${advice}`);
      }
      const paint = painter(wantsColour());
      const entries = rules.flatMap(([name, { severity, summary, why, mend }]) => [
        `${paint("bold", name)} (${severity}): ${summary}`,
        `  ${paint("cyan", "Why:")}  ${why}`,
        `  ${paint("cyan", "Mend:")} ${mend}`,
        "",
      ]);
      printLines([
        ...entries,
        `To excuse one finding, put \`hygiene-ignore ${rules[0]?.[0] ?? ""}: <reason>\` in a comment on its line.`,
      ]);
    });
};
