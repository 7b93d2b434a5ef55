import { entriesOf, nodeAt, stringOf, type DataNode } from "../../../model/data.js";
import { piecesOf, replaced, standIn, type MappedText } from "../../../model/mapped-text.js";
import { OWN_FOLDER, ROOT_FOLDER, UNKNOWN } from "../../../syntax/shell/words.js";
import { Session } from "../../shell-commands/session.js";
import { dockerBuild } from "../../shell-commands/system-tools.js";
import type { Collector } from "../references/collector.js";
import { after, pick } from "../references/select.js";

const EXPRESSION = /\$\{\{[^]{0,2000}?\}\}/g;
const FOLDERS = new Map([
  ["github.workspace", ROOT_FOLDER],
  ["github.action_path", OWN_FOLDER],
]);

/** Inputs that end in `-file` and yet name something to write. */
const OUTPUT_INPUT =
  /out|result|report|sarif|log|summary|dest|target|coverage|junit|comment|body|artifact|sbom|cache-file/i;
/** Inputs that are certain to be read from the checkout. */
const CONFIG_INPUT =
  /(?:(?<!skip)[-_]version|config|configuration|environment|requirements|compose|go-mod)[-_]file$|^global-json-file$|^configuration-path$/;
/** Actions that bring files from elsewhere. */
const FETCHES = /download|restore|^actions\/cache|checkout|clone/i;
/** Actions that make the files which their inputs name. */
const WRITES = /write|create|generat|render|template|decode|decrypt/i;
/** Actions that install Python packages from lists of their own. */
const SETS_UP_CONDA = /conda|mamba|pixi/i;

function texts(refs: Collector, nodes: DataNode[]): MappedText[] {
  const fill = (expression: string) => FOLDERS.get(expression.slice(3, -2).trim()) ?? UNKNOWN;
  return refs.texts(nodes).map((at) => replaced(at, EXPRESSION, fill));
}

const linesOf = (refs: Collector, nodes: DataNode[]) =>
  texts(refs, nodes).flatMap((at) => piecesOf(at, /\S(?:.*\S)?/g));
const isCheckout = (step: DataNode) => /^actions\/checkout(?:@|$)/.test(stringOf(nodeAt(step, "uses")) ?? "");

function isOwnCheckout(step: DataNode): boolean {
  const [repository, ref] = ["repository", "ref"].map((key) => stringOf(nodeAt(step, "with", key)));
  const isOwn = !repository || /github\.(?:repository\b|event\.)/.test(repository);
  return isOwn && (!ref || /\$\{\{|^(?:refs\/heads\/)?(?:main|master)$/.test(ref));
}

const checkoutFolder = (refs: Collector, step: DataNode) =>
  texts(refs, pick(step, "with.path"))[0]?.text.replace(/^\.(?:\/|$)|\/$/g, "") ?? "";

/** States a local action that is looked for outside each checkout of this repository. */
function strayUse(refs: Collector, steps: DataNode[], uses: MappedText): void {
  const checkouts = steps.filter(isCheckout);
  const mounts = checkouts.filter(isOwnCheckout).map((step) => checkoutFolder(refs, step));
  const isInside = (folder: string) => folder === "" || uses.text.startsWith(`./${folder}/`);
  if (uses.text.startsWith("./.github/") && mounts[0] && !mounts.some(isInside))
    refs.paths(uses, { missesCheckout: mounts[0] });
}

/** Where the repository lies in a job's workspace. */
function workspaceOf(refs: Collector, steps: DataNode[]): Collector {
  const checkouts = steps.filter(isCheckout);
  const folderOf = (step: DataNode) => checkoutFolder(refs, step);
  const mounts = checkouts.filter(isOwnCheckout).map(folderOf);
  const [mount] = mounts;
  if (checkouts.some((step) => !isOwnCheckout(step) && folderOf(step) === "")) return refs.at(undefined);
  if (checkouts.length === 0 || mounts.includes("")) return refs;
  return refs.at(refs.base && mount && !mount.includes(UNKNOWN) ? { ...refs.base, mount } : undefined);
}

/** A local action or reusable workflow. `$/` starts at the root of the repository that holds this file. */
export function localUse(refs: Collector, uses: MappedText | undefined): void {
  if (!uses || !/^[.$]\//.test(uses.text)) return;
  const holding = /\.ya?ml$/.test(uses.text) ? undefined : ["action.yml", "action.yaml", "Dockerfile"];
  (uses.text.startsWith("$") ? refs.from("root") : refs).paths(
    { ...uses, text: uses.text.replace("$", ".") },
    { holding },
  );
}

/** With no context, or `{{defaultContext}}:folder`, the action builds from git, and `file` lies in that context. */
function readImageBuild(workspace: Collector, context: MappedText | undefined, file: MappedText | undefined): void {
  const [inGit] = context ? after(context, /^\{\{ ?defaultContext ?\}\}:?/) : [];
  const refs = inGit && workspace.base ? workspace.at({ ...workspace.base, mount: undefined }) : workspace;
  const named = inGit ?? context;
  const folder = named?.text ? named : standIn(".", 0);
  const inside = inGit ? refs.in(folder) : refs;
  refs.paths(folder);
  inside.paths(file, { readAs: "Dockerfile" });
  if (inGit) dockerBuild(inside, ".", file?.text ?? "Dockerfile");
  else dockerBuild(refs, folder.text, file?.text ?? `${folder.text}/Dockerfile`);
}

function readInputs(refs: Collector, action: string, step: DataNode): void {
  const input = (name: string) => texts(refs, pick(step, `with.${name}`))[0];
  const inside = refs.in(input("working-directory") ?? input("workdir"));
  for (const [name, value] of entriesOf(nodeAt(step, "with"))) {
    const files = linesOf(refs, [value]).filter(({ text }) => !/[\s,@]|^(?:true|false)$/.test(text));
    const isPlaced = name.includes("version") || files.every(({ text }) => /^\.|\//.test(text));
    const readAs = action.startsWith("actions/labeler@") ? ".github/labeler.*" : undefined;
    // An action that sets up nothing may write its `version-file`.
    if (CONFIG_INPUT.test(name) || (name === "version-file" && /setup|install/.test(action)))
      (isPlaced
        ? inside
        : inside.doubting("base", "the action may look for it in a folder of its own choice")
      ).pathsOrPatterns(files, { readAs });
    else if (name === "cache-dependency-path") refs.optional().pathsOrPatterns(files);
    else if (OUTPUT_INPUT.test(name)) refs.outputs(/^out|dest/.test(name) ? files : []);
    else if (/[-_]file$/.test(name))
      inside
        .doubting("tool", "the action may not read this input from the checkout")
        .pathsOrPatterns(files.filter(({ text }) => /[./]/.test(text)));
  }
  for (const { text } of linesOf(refs, pick(step, "with.extra_plugins with.extends")))
    refs.add({ kind: "supply", of: "npm", name: text.replace(/(?<=.)@.*/, "") });
  if (action.startsWith("dorny/paths-filter@")) {
    for (const line of linesOf(refs, pick(step, "with.filters")))
      refs.patterns(piecesOf(line, /(?<=^- ["']?)[^\s"'*&][^\s"':]*(?=["']?$)/g));
  }
  if (action.startsWith("docker/build-push-action@")) {
    readImageBuild(refs, input("context"), input("file"));
  }
}

/** A job or a step with `if: false`. */
export const isSwitchedOff = (node: DataNode): boolean =>
  pick(node, "if").some((test) => test.type === "scalar" && /^(?:\$\{\{ ?)?false\b(?!.*\|\|)/.test(String(test.value)));

/** `defaults` are the `defaults.run` of the job, then of the workflow. */
export function readSteps(outer: Collector, steps: DataNode[], defaults: DataNode[], shell = "bash"): void {
  const session = new Session();
  const workspace = session.history.watching(workspaceOf(outer, steps));
  const ownFolders: string[] = [];
  for (const step of steps) {
    const [uses] = texts(outer, pick(step, "uses"));
    const isOptional =
      isSwitchedOff(step) ||
      pick(step, "continue-on-error").length > 0 ||
      /hashFiles|exists/i.test(stringOf(nodeAt(step, "if")) ?? "");
    const refs = isOptional ? workspace.optional() : workspace;
    if (uses) {
      const isBrought = ownFolders.some((folder) => uses.text.startsWith(folder));
      localUse(isBrought ? refs.undecided("an earlier action may bring it") : refs, uses);
      strayUse(outer, steps, uses);
      readInputs(refs, uses.text, step);
      if (WRITES.test(uses.text)) session.history.change(refs, linesOf(outer, pick(step, "with.*")));
      if (SETS_UP_CONDA.test(uses.text)) refs.add({ kind: "supply", of: "python", name: "*" });
      session.history.hasBuilt ||= !/^actions\/|setup/.test(uses.text);
      const paths = linesOf(outer, pick(step, "with.path"));
      // An action may unpack its helpers into a folder of its own name.
      const [, name] = /^[\w-]+\/([\w.-]+)@/.exec(uses.text) ?? [];
      if (name) ownFolders.push(`./.github/${name}/`);
      if (isCheckout(step)) refs.outputs(paths);
      else if (uses.text.startsWith("actions/upload-artifact@"))
        refs.outputs(paths.filter(({ text }) => /^[^*!]+\w\.\w+$/.test(text)));
      else if (FETCHES.test(uses.text))
        for (const path of paths.length > 0 ? paths : [undefined]) session.history.fill(refs, path?.text);
    }
    const [script] = texts(outer, pick(step, "run"));
    if (!script) continue;
    const inside = session.enter(refs, texts(outer, pick([step, ...defaults], "working-directory"))[0]);
    const ownShell = stringOf(pick([step, ...defaults], "shell")[0]) ?? shell;
    // A plain command line means the same to PowerShell and cmd.
    const isPlain = /^(?:pwsh|powershell|cmd)\b/.test(ownShell) && !/[\\$%(){}`]|\b[A-Z]\w+-[A-Z]/.test(script.text);
    if (isPlain || /\b(?:ba|z|da)?sh\b|\{\{/.test(ownShell)) session.run(inside, script);
    else refs.gap(script, "the step is not written for a POSIX shell");
  }
}
