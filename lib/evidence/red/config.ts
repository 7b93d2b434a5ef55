import { loadConfig } from "../../engine/config/load.js";
import { workingTreeSnapshot } from "../../engine/snapshots/working-tree.js";
import { repositoryOf, type Workspace } from "../../engine/workspace.js";
import type { VerifyRedOptions } from "../options.js";

/** The `verify-red` key of the checkout's hygiene.yaml. */
export async function configuredOptions(workspace: Workspace): Promise<VerifyRedOptions> {
  const { values } = await loadConfig(workspace, await workingTreeSnapshot(repositoryOf(workspace)));
  return values["verify-red"] ?? {};
}
