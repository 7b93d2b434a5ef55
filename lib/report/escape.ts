// Control characters, and the marks that reorder or break a line, could make a terminal show what is not there.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const unicodeEscape = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from a repository, made fit for one line of a terminal or a CI log. */
export function printable(text: string): string {
  return (
    text
      .replace(UNPRINTABLE, (char) => NAMED[char] ?? unicodeEscape(char))
      // CI runners obey `::command::` at the start of a line and `##[command]` anywhere in it.
      .replace(/^(\s*):(?=:)/, "$1\\:")
      .replace(/##(?=\[|vso\[)/g, "#\\#")
  );
}

/** Text for one line or table cell of a Markdown report. */
export function markdownText(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|&~#@!$:]/g, "\\$&");
}

/** A GitHub Actions annotation. */
export function annotation(
  level: "error" | "warning" | "notice",
  message: string,
  properties: Record<string, string | number> = {},
): string {
  const data = (text: string) => text.split("\n").map(printable).join("\n").replace(/[%\n]/g, encodeURIComponent);
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${data(String(value)).replace(/[:,]/g, encodeURIComponent)}`,
  );
  return `::${level}${pairs.length > 0 ? " " : ""}${pairs.join(",")}::${data(message)}`;
}

/** JSON in which nothing is left that a terminal or a CI runner would act on. */
export function printableJson(value: unknown): string {
  const json = JSON.stringify(value, null, 2);
  return `${json.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g, unicodeEscape)}\n`;
}
