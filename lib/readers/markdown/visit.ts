import type { Nodes } from "mdast";
import type { Span } from "../../model/reader.js";
import { blocksOf } from "./blocks.js";
import { parseMarkdown } from "./parse.js";

/** `span` is where the node is in the whole text. */
export type Visitor = (node: Nodes, span: Span) => void;

/** Visits at least every node of the blocks that `matters` matches, in source order. */
export type Walk = (text: string, matters: RegExp, visitor: Visitor) => void;

/** remark's memory, and for lists its time, grow faster than its input. */
const BATCH_LENGTH = 32_000;

function descend(root: Nodes, visit: (node: Nodes, start: number, end: number) => void): void {
  const pending = [root];
  for (let node; (node = pending.pop());) {
    // A bare URL that remark finds after parsing has no position, and neither has the text around it.
    if (node.position) visit(node, node.position.start.offset ?? 0, node.position.end.offset ?? 0);
    if ("children" in node) for (const child of node.children.toReversed()) pending.push(child);
  }
}

/** The measure that the shortcut is tested against. */
export const walkWhole: Walk = (text, _matters, visitor) => {
  descend(parseMarkdown(text), (node, start, end) => {
    visitor(node, { start, end });
  });
};

function walkBatch(text: string, batch: Span[], definitions: Span[], visitor: Visitor): void {
  const own = new Set(batch);
  const pieces = [...new Set([...batch, ...definitions])].sort((a, b) => a.start - b.start);
  // The break keeps a first line of dashes from opening front matter, and ends the piece before for certain.
  const separator = "\n***\n";
  let joined = "";
  const offsets = pieces.map(({ start, end }) => {
    const offset = joined.length + separator.length;
    joined += separator + text.slice(start, end);
    return offset;
  });
  let index = 0;
  descend(parseMarkdown(joined), (node, start, end) => {
    while (start >= (offsets[index + 1] ?? Infinity)) index++;
    const piece = pieces[index];
    if (!piece || !own.has(piece)) return;
    const shift = piece.start - (offsets[index] ?? 0);
    if (start + shift >= piece.start && start + shift < piece.end)
      visitor(node, { start: start + shift, end: Math.min(end + shift, piece.end) });
  });
}

/** Hands remark only the blocks that matter, with the definitions that decide what is a reference in them. */
export const walkBlocks: Walk = (text, matters, visitor) => {
  const blocks = blocksOf(text);
  const sourceOf = ({ start, end }: Span) => text.slice(start, end);
  const definitions = text.includes("]:") ? blocks.filter((block) => sourceOf(block).includes("]:")) : [];
  const batchLength = BATCH_LENGTH + 4 * definitions.reduce((sum, { start, end }) => sum + end - start, 0);
  let batch: Span[] = [];
  let length = 0;
  for (const block of blocks) {
    if (!matters.test(sourceOf(block))) continue;
    batch.push(block);
    length += block.end - block.start;
    if (length < batchLength) continue;
    walkBatch(text, batch, definitions, visitor);
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) walkBatch(text, batch, definitions, visitor);
};
