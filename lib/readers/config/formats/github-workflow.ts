import { entriesOf, nodeAt, stringOf, type DataNode } from "../../../model/data.js";
import { inOwnEnvironment } from "../../shell-commands/commands.js";
import type { ReadConfig } from "../references/format.js";
import { everythingIn, keysOf, pick } from "../references/select.js";
import { isSwitchedOff, localUse, readSteps } from "./github-steps.js";

const MAIN_BRANCH = /main|master|dev|trunk|next|stable|release|default|canary|beta|latest|prod|[*$]/i;

function isForOtherBranches(triggers: DataNode[]): boolean {
  const events = triggers.flatMap(entriesOf).map(([, event]) => pick(event, "branches").map(stringOf));
  return events.length > 0 && events.every((names) => names.length > 0 && !MAIN_BRANCH.test(names.join()));
}

export const read: ReadConfig = (own, workflow) => {
  const root = own.from("root");
  const triggers = pick(workflow, "on");
  for (const trigger of pick(triggers, "*")) {
    root.patterns(pick(trigger, "paths"), "workflow");
    root.exclusions(pick(trigger, "paths-ignore"), "workflow");
  }
  const isOnlyCalled =
    [...triggers, ...keysOf(triggers)].flatMap((node) => stringOf(node) ?? []).join() === "workflow_call";
  const here = isOnlyCalled ? own.from("caller") : root;
  const refs = isForOtherBranches(triggers) ? here.doubting("tool", "this workflow runs only on other branches") : here;
  for (const job of pick(workflow, "jobs.*")) {
    localUse(root, own.texts(pick(job, "uses"))[0]);
    const shell = pick(job, "runs-on").some((runner) => stringOf(runner)?.startsWith("windows")) ? "pwsh" : "bash";
    const steps = pick(job, "steps");
    // With no checkout, what a job finds comes from its image, or from the machine.
    const hasOwnFiles =
      nodeAt(job, "container") ?? pick(job, "runs-on").find((label) => stringOf(label) === "self-hosted");
    const isElsewhere = hasOwnFiles && !pick(steps, "uses").some((uses) => stringOf(uses)?.includes("checkout"));
    const workspace = (isSwitchedOff(job) ? refs.optional() : refs).at(isElsewhere ? undefined : refs.base);
    // On Windows no script needs to be executable.
    const runners = everythingIn(pick(job, "runs-on strategy.matrix")).flatMap((node) => stringOf(node) ?? []);
    const mayBeWindows = runners.some((runner) => runner.startsWith("windows"));
    readSteps(
      mayBeWindows ? inOwnEnvironment(workspace) : workspace,
      steps,
      pick([job, workflow], "defaults.run"),
      shell,
    );
  }
};
