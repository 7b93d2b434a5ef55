import { verbatim } from "../../model/excerpt.js";
import { commands } from "../command-lines/commands.js";
import { interpreterOf } from "../language.js";
import type { ReadConfig } from "../references/format.js";

export const read: ReadConfig = (refs) => {
  const script = verbatim(refs.fileText);
  // husky's hooks have no shebang. Git starts every hook at the root.
  if (/^(?:ba|da|z|k)?sh$/.test(interpreterOf(script.text) ?? "sh")) commands(refs.from("root"), script);
  else refs.gap(script, "the hook is not a shell script");
};
