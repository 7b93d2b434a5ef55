import { nameOf } from "../../model/paths.js";
import type { Tree } from "../../model/tree.js";
import { redirectReader } from "../../readers/docs/sites/addresses.js";
import { textAt, valueAt } from "../../readers/docs/sites/settings.js";
import { readSettings } from "./config.js";
import { routeKey } from "./urls.js";

/** Whether the host's config sends a `/`-rooted address elsewhere. A rule that catches everything says nothing. */
export async function hostRedirects(tree: Tree): Promise<(address: string) => boolean> {
  const named = (...names: string[]) => tree.paths.filter((path) => names.includes(nameOf(path)));
  const sources = [...(await tree.read(redirectReader, named("_redirects"))).values()].flat();
  for (const path of named("netlify.toml", "vercel.json")) {
    const settings = await readSettings(tree, path);
    for (const rule of [valueAt(settings, "redirects"), valueAt(settings, "rewrites")].flat())
      sources.push(textAt(rule, "from") ?? textAt(rule, "source") ?? "");
  }
  const exact = new Set(sources.map(routeKey));
  const prefixes = sources.flatMap((source) => /^\/[^*:(]+(?=[*:(])/.exec(source)?.[0] ?? []);
  return (address) => exact.has(routeKey(address)) || prefixes.some((prefix) => `${address}/`.startsWith(prefix));
}
