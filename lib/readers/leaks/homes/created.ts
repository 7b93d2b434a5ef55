import type { Reader } from "../../../model/reader.js";

const CREATION = /\b(?:useradd|adduser|usermod)\b((?:\\\n|[^\n;&|]){1,400})|^[ \t]{0,40}USER[ \t]{1,40}(\S{1,80})/gm;
const DEFINITION = /\b(\w{1,40})=["']?([\w.-]{1,40})|^(?:ENV|ARG) (\w{1,40}) ["']?([\w.-]{1,40})/gm;
const WORD = /"[^"]*"|'[^']*'|[^\s\\]+/g;
/** The options whose value is no account. Those that name a home folder are left to give its last part. */
const TAKES_VALUE = /^(?:-[a-zA-Z]*[cefgGkKpsu]|--(?:comment|gecos|gid|groups|ingroup|shell|uid|password|skel))$/;

const DEV_CONTAINER_USER = /"(?:remote|container)User" ?: ?"([\w.-]{1,64})"/g;
const COMPOSE_USER = /^[ \t]{1,40}user: {1,8}["']?([\w.-]{1,64})/gm;

const mayCreateAccounts = (text: string): boolean =>
  /useradd|adduser|usermod|USER[ \t]|(?:remote|container)User|services:/.test(text);

function containerUsersIn(text: string): string[] {
  const ofCompose = /^services:/m.test(text) ? text.matchAll(COMPOSE_USER) : [];
  return [...text.matchAll(DEV_CONTAINER_USER), ...ofCompose].map(([, name = ""]) => name.toLowerCase());
}

/** The accounts that a Dockerfile or a script creates, or that a container runs as. In lower case. */
export function accountsCreatedIn(text: string): string[] {
  if (!mayCreateAccounts(text)) return [];
  const values = new Map([...text.matchAll(DEFINITION)].map((match) => [match[1] ?? match[3], match[2] ?? match[4]]));
  const expand = (word: string) =>
    word.replace(
      /\$\{?(\w+)(?::?-([\w.-]+))?\}?/g,
      (whole, name: string, fallback?: string) => values.get(name) ?? fallback ?? whole,
    );
  const accounts = new Set(containerUsersIn(text));
  for (const match of text.matchAll(CREATION)) {
    const words = (match[1] ?? match[2] ?? "").match(WORD) ?? [];
    words.forEach((word, index) => {
      if (word.startsWith("-") || TAKES_VALUE.test(words[index - 1] ?? "")) return;
      const name = /^["']?(?:\/home\/)?([\w.-]+)(?:["'`:/]|$)/.exec(expand(word))?.[1];
      if (name !== undefined) accounts.add(name.toLowerCase());
    });
  }
  return [...accounts];
}

export const createdAccountsReader: Reader<string> = {
  id: "created-accounts",
  linear: true,
  wants: mayCreateAccounts,
  load: () => Promise.resolve(accountsCreatedIn),
};

const WORKING_FOLDER = /^[ \t]{0,40}WORKDIR[ \t]{1,40}["']?\/home\/([\w.-]{1,64})/gm;

/** The folders under /home that an image works in, whether or not it has such an account. In lower case. */
export const imageHomesReader: Reader<string> = {
  id: "image-homes",
  linear: true,
  wants: (text) => text.includes("WORKDIR"),
  load: () => Promise.resolve((text) => [...text.matchAll(WORKING_FOLDER)].map(([, name = ""]) => name.toLowerCase())),
};

/** The words of a README's title. One that is a possessive names a person. */
export const titleReader: Reader<string> = {
  id: "title-words",
  linear: true,
  load: () => Promise.resolve((text) => (/^# (.{1,80})$/m.exec(text)?.[1] ?? "").toLowerCase().split(/[\s:,]+/)),
};
