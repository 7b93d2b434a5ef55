import { createContext, Script } from "node:vm";
import { lazy } from "../../model/collections.js";
import { codeOf, messageOf, PastLimit } from "../../model/errors.js";
import { deadlineSeconds } from "../limits.js";
import { Unread } from "../snapshots/snapshot.js";

/** Each timer costs a thread, so quick jobs share one: as many as start within this time. */
const SHARED_MILLISECONDS = 200;

// Only `vm` can stop synchronous code. The script is a fixed call into our own code.
const timer = lazy(() => ({ script: new Script("work()"), context: createContext({}) }));

function unreadFor(error: unknown, seconds: number): Unread {
  if (error instanceof PastLimit) return new Unread("limit", error.message);
  if (codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT")
    return new Unread("limit", `it took longer than the limit of ${seconds} seconds`);
  if (/call stack|too much recursion/i.test(messageOf(error)))
    return new Unread("limit", "it is nested past the parser's limit");
  return new Unread("failure", `its reader failed: ${messageOf(error)}`);
}

/** Applies `read` to each text. One that throws or passes its deadline costs only its own result. */
export function readWithinDeadline<Result>(
  texts: readonly string[],
  read: (text: string) => Result,
): (Result | Unread)[] {
  const results: (Result | Unread)[] = [];
  const secondsFor = (text = "") => deadlineSeconds(text.length);
  while (results.length < texts.length) {
    const { script, context } = timer();
    const seconds = secondsFor(texts[results.length]);
    const until = Date.now() + SHARED_MILLISECONDS;
    context.work = () => {
      do results.push(read(texts[results.length] ?? ""));
      while (results.length < texts.length && Date.now() < until && secondsFor(texts[results.length]) === seconds);
    };
    try {
      script.runInContext(context, { timeout: seconds * 1000 + SHARED_MILLISECONDS, displayErrors: false });
    } catch (error) {
      results.push(unreadFor(error, seconds));
    }
  }
  return results;
}
