import { groupBy } from "../../lib/model/collections.js";
import type { Draft } from "../../lib/model/finding.js";
import { nameOf } from "../../lib/model/paths.js";
import { FILE_START } from "../../lib/model/position.js";
import type { DecisionRecord, RecordNumber } from "./records.js";
import type { RuleName } from "./rules.js";

type Numbered = DecisionRecord & { number: RecordNumber };

const MOST_NAMED = 3;

const padded = (value: number, { digits }: RecordNumber) => String(value).padStart(digits.length, "0");

function sharedNumbers(series: Numbered[]): Draft<RuleName>[] {
  const free = (series.at(-1)?.number.value ?? 0) + 1;
  const sharers = [...groupBy(series, ({ number }) => `${number.value}${number.suffix}`).values()];
  return sharers
    .filter((group) => group.length > 1)
    .flatMap((group) =>
      group.map(({ path, number }): Draft<RuleName> => {
        const others = group.slice(0, MOST_NAMED + 1).filter((other) => other.path !== path);
        const subject = number.digits + number.suffix;
        return {
          rule: "shared-number",
          path,
          ...FILE_START,
          subject,
          message: `the number ${subject} also belongs to ${others.map(({ stem }) => nameOf(stem)).join(", ")}`,
          help: `renumber the newer record; the next free number is ${padded(free, number)}`,
        };
      }),
    );
}

function skippedNumbers(series: Numbered[]): Draft<RuleName>[] {
  return series.flatMap(({ path, number }, index): Draft<RuleName>[] => {
    const [first, last] = [(series[index - 1]?.number.value ?? Infinity) + 1, number.value - 1];
    if (first > last) return [];
    const subject = first === last ? padded(first, number) : `${padded(first, number)} to ${padded(last, number)}`;
    const message = `the numbering skips ${subject} before this record`;
    return [{ rule: "skipped-number", path, ...FILE_START, subject, message }];
  });
}

/** Judges the numbering of one folder's records. */
export function judgeNumbers(records: DecisionRecord[], reportsGaps: boolean): Draft<RuleName>[] {
  const numbered = records.filter((record): record is Numbered => record.number !== undefined);
  numbered.sort((a, b) => a.number.value - b.number.value);
  return [...groupBy(numbered, ({ number }) => number.series).values()].flatMap((series) => [
    ...sharedNumbers(series),
    ...(reportsGaps ? skippedNumbers(series) : []),
  ]);
}
