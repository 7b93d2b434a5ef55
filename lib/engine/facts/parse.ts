import type { Reader } from "../../model/reader.js";
import { loadSecretMask } from "../masking.js";
import type { Unread } from "../snapshots/snapshot.js";
import { readWithinDeadline } from "./deadline.js";

export type Facts<Fact = unknown> = Fact[] | Unread;

const loaded = new WeakMap<Reader<unknown>, Promise<(text: string) => unknown[]>>();

/** Masking here, at the source, keeps credentials out of every fact, and so out of the cache and the findings. */
export async function parseTexts(reader: Reader<unknown>, texts: readonly string[]): Promise<Facts[]> {
  if (texts.length === 0) return [];
  const loading = loaded.get(reader) ?? reader.load();
  loaded.set(reader, loading);
  const read = await loading;
  if (reader.seesSecrets) return readWithinDeadline(texts, read);
  const mask = await loadSecretMask();
  return readWithinDeadline(texts, (text) => read(mask(text)));
}
