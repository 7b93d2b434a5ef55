import type { Context, Result } from "../../lib/model/check.js";
import { lazy } from "../../lib/model/collections.js";
import { rangeOf } from "../../lib/model/position.js";
import type { Tree } from "../../lib/model/tree.js";
import { counted } from "../../lib/model/words.js";
import { Docs, type DocsOptions, type Followed } from "../../lib/project/sites/docs.js";
import { folderFrom } from "../../lib/project/sites/urls.js";
import { isOnDisk } from "../../lib/readers/docs/facts.js";
import { commonCauses, type Judged } from "./causes.js";
import { embeddedPages } from "./embedded.js";
import { fragmentJudge } from "./fragments.js";
import { changedTargets } from "./changed-targets.js";
import { adviser, type Adviser } from "./history.js";
import { judgeDiskLink, judgeLabel, missingJudge } from "./missing.js";
import { otherRendererDoubts } from "./other-renderers.js";
import { menuEntries, ownAddresses, pageLinks, siteAddresses, type Reference } from "./references.js";
import type { RuleName } from "./rules.js";
import { judgeSlips } from "./slips.js";
import { isFault, type LinkStatus } from "./status.js";

function staleFolders(tree: Tree, options: DocsOptions | undefined, context: Context): Result<RuleName>["findings"] {
  return Object.keys(options?.renderers ?? {})
    .filter((folder) => !tree.folders.has(folderFrom("", folder)))
    .map((folder) => ({
      ...context.configLocation(["links", "renderers", folder]),
      rule: "missing-folder",
      subject: folder,
      message: `${folder} is not a folder of the repository`,
      help: "name the folder that holds the pages, from the root",
    }));
}

/** A reference is at fault only where it fails in every page that shows it. */
async function judgeReferences(tree: Tree, docs: Docs, context: Context, references: Reference[]): Promise<Judged[]> {
  const shown = references.map((reference) =>
    reference.pages.map((page) => ({
      reference,
      page,
      site: reference.siteOf(page),
      followed: reference.follow(page, reference.link.url),
    })),
  );
  const pointers = shown
    .flat()
    .flatMap(({ site, followed: { target, fragment, proof } }) =>
      "found" in target && fragment !== "" ? { site, proof, file: target.found, fragment } : [],
    );
  const judgeFragment = await fragmentJudge(tree, docs, pointers);
  const failing = shown.flat().filter(({ followed }) => "missing" in followed.target);
  const onSites = failing.flatMap(({ site, followed }) => (site === docs.github ? [] : followed.path));
  const judgeMissing = failing.length > 0 ? await missingJudge(tree, docs, context, onSites) : undefined;

  function judge(reference: Reference, page: string, followed: Followed): LinkStatus {
    const { target, fragment, proof } = followed;
    const { url, kind, isAroundImage } = reference.link;
    if (isOnDisk(url)) return judgeDiskLink(tree, reference.path, url);
    if ("found" in target)
      return fragment === ""
        ? "sound"
        : judgeFragment({
            site: reference.siteOf(page),
            proof,
            file: target.found,
            fragment,
            isOwn: followed.path === "",
            isAroundImage,
          });
    if ("unknown" in target) return target;
    if (kind === "component") return { unknown: "a component may change its address" };
    if ("missingLabel" in target) return judgeLabel(target.missingLabel, target.guess, proof);
    if ("missing" in target) return judgeMissing?.(reference, page, followed, target.missing) ?? "sound";
    const { unpublished, why, help = "link to its full URL, or make it part of the site" } = target;
    return { rule: "unpublished", message: `${unpublished} cannot be reached like this on the site: ${why}`, help };
  }

  return shown.flatMap((showings) => {
    const statuses = showings.map(({ reference, page, followed }) => judge(reference, page, followed));
    const status = statuses.includes("sound") ? "sound" : (statuses.find((one) => !isFault(one)) ?? statuses[0]);
    return showings[0] && status ? { ...showings[0], status } : [];
  });
}

/** A host may serve more than the tree shows, so a site's full address is at fault only where git saw its target move. */
async function movedOnSite(
  tree: Tree,
  docs: Docs,
  context: Context,
  advise: Adviser,
): Promise<Result<RuleName>["findings"]> {
  const judged = await judgeReferences(tree, docs, context, await siteAddresses(tree, docs));
  const findings = judged.map(async ({ reference, followed, status }) => {
    if (!isFault(status)) return [];
    const { help, fix } = await advise.about(reference, followed, status);
    const { path, link } = reference;
    const rule = "dead-own-address" as const;
    return help && fix ? [{ path, ...rangeOf(link), subject: link.url, rule, message: status.message, help, fix }] : [];
  });
  return (await Promise.all(findings)).flat();
}

const RULE_BY_ORIGIN = { page: undefined, menu: "dead-menu-entry", address: "dead-own-address" } as const;

export async function judgeLinks(
  tree: Tree,
  options: DocsOptions | undefined,
  context: Context,
): Promise<Result<RuleName>> {
  const docs = await Docs.of(tree, options);
  const references = [
    ...(await pageLinks(docs)),
    ...(await menuEntries(docs)),
    ...(await ownAddresses(tree, docs, context)),
  ];
  const judged = await judgeReferences(tree, docs, context, references);
  const embedded = lazy(() => embeddedPages(tree, docs));
  const otherRenderers = lazy(() => otherRendererDoubts(tree, docs));
  for (const one of judged) {
    const { origin, path, link } = one.reference;
    if (origin === "page" && isFault(one.status) && one.status.lacks && !docs.hasKnownSite(path))
      one.status = (await embedded()).judge(path, link.url, (await otherRenderers())(path, link.url, one.status));
  }

  const causes = commonCauses(tree, docs, judged);
  const advise = adviser(tree, docs, context.past);
  const faults = judged.flatMap(({ reference, followed, status }) =>
    isFault(status) ? { reference, followed, fault: status } : [],
  );
  const findings = await Promise.all(
    faults.map(async ({ reference, followed, fault }) => {
      const { origin, path, link } = reference;
      const { message, proof } = fault;
      const { help = fault.help, fix } = await advise.about(reference, followed, fault);
      const rule = (fault.lacks && RULE_BY_ORIGIN[origin]) ?? fault.rule;
      return { path, ...rangeOf(link), subject: link.url, rule, message, help, proof, fix, cause: causes.get(fault) };
    }),
  );
  // A link out of the tree may be meant for the forge's own pages, unless it led into the tree before its page moved.
  const leaving = judged.filter(({ followed: { target } }) => "leavesTree" in target);
  const stranded = await Promise.all(
    leaving.map(async ({ reference, followed }) => {
      const advice = await advise.afterOwnMove(reference, followed.path);
      const { path, link } = reference;
      const message = `${followed.path} leads out of the repository`;
      return advice
        ? [{ path, ...rangeOf(link), subject: link.url, rule: "missing-file" as const, message, ...advice }]
        : [];
    }),
  );
  const moved = await movedOnSite(tree, docs, context, advise);
  const diverted = await changedTargets(tree, judged, advise);
  const slips = await judgeSlips(tree, docs, async (page) => (await embedded()).isInRustdoc(page));
  const gaps = judged.flatMap(({ reference: { path, link }, status }) =>
    status === "sound" || isFault(status) ? [] : { path, line: link.line, reason: `${link.url}: ${status.unknown}` },
  );

  const samples = tree.paths.filter((path) => docs.isPage(path)).length - docs.pages.length;
  const leftOut = samples > 0 ? `; ${counted(samples, "fixture or template", "fixtures and templates")} left out` : "";
  const note = counted(references.length, "link") + leftOut;
  return {
    findings: [
      ...staleFolders(tree, options, context),
      ...findings,
      ...stranded.flat(),
      ...diverted,
      ...moved,
      ...slips,
    ],
    gaps,
    note,
  };
}
