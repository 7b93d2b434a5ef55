import { DockerfileParser, type Instruction, type JSONInstruction } from "dockerfile-ast";
import { piecesOf, standIn, verbatim, type Excerpt } from "../../model/excerpt.js";
import { Session } from "../command-lines/session.js";
import type { ReadConfig } from "../references/format.js";

function sourcesOf(instruction: JSONInstruction, offsetOf: (line: number, column: number) => number): Excerpt[] {
  const strings = instruction.getJSONStrings();
  const words = (strings.length > 0 ? strings : instruction.getArguments()).map((word) => {
    const { line, character } = word.getRange().start;
    return standIn(word.getValue().replace(/^["']|["']$/g, ""), offsetOf(line, character));
  });
  if (words.some(({ text }) => text.startsWith("<<"))) return [];
  // `name*` is the usual way to copy a file only if it is there.
  const sources = words.slice(0, -1).filter(({ text }) => !/^git@|^[^*]*\*$|\[\w\]$/.test(text));
  return sources.map((source) => ({ ...source, text: source.text.replace(/^\/+/, "./") }));
}

const isFromContext = (instruction: Instruction): instruction is JSONInstruction =>
  /^(?:COPY|ADD)$/.test(instruction.getKeyword()) &&
  !(instruction as JSONInstruction).getFlags().some((flag) => flag.getName() === "from");

export const read: ReadConfig = (refs) => {
  const lines = piecesOf(verbatim(refs.fileText), /^.*$/gm);
  const offsetOf = (line: number, column: number) => lines[line]?.offsetOf(column) ?? 0;
  // Commands run in the image, so all that they tell of the tree is which packages get installed.
  const installs = refs.adjusting((fact) => (fact.kind === "supply" ? fact : undefined));
  for (const instruction of DockerfileParser.parse(refs.fileText).getInstructions()) {
    if (isFromContext(instruction)) refs.from("context").pathsOrPatterns(sourcesOf(instruction, offsetOf));
    else if (instruction.getKeyword() === "RUN")
      new Session().run(installs, verbatim(instruction.getArgumentsContent() ?? ""));
  }
};
