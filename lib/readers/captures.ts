import { locator, type Position } from "../model/position.js";
import type { Reader } from "../model/reader.js";

export interface Capture extends Position {
  text: string;
}

/**
 * What a pattern of the config captures, at each match: the group of that name, else the first group that took part,
 * else the whole match. `^` and `$` match at each line.
 */
export function captureReader(pattern: string, groupName: string): Reader<Capture> {
  function read(text: string): Capture[] {
    const locate = locator(text);
    return [...text.matchAll(new RegExp(pattern, "dgm"))].flatMap(({ indices }) => {
      const [whole, ...groups] = indices ?? [];
      const [start = 0, end = 0] = indices?.groups?.[groupName] ?? groups.find(Boolean) ?? whole ?? [];
      const captured = text.slice(start, end);
      return captured.trim() === "" ? [] : [{ text: captured.trim(), ...locate(start + captured.search(/\S/)) }];
    });
  }
  return { id: "captures", options: [pattern, groupName], load: () => Promise.resolve(read) };
}
