import { styleText } from "node:util";

type Format = Parameters<typeof styleText>[0];

export type Paint = (format: Format, text: string) => string;

export const painter =
  (colour: boolean): Paint =>
  (format, text) =>
    colour ? styleText(format, text, { validateStream: false }) : text;
