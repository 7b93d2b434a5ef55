import { behind } from "../sticky.js";

// Each of these looks back from the slash before `home` or `Users`.

const drive = behind(
  /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|\s-[A-Z]|%2F))[A-Za-z](?:\\?:|%3[Aa])[\\/]{0,7}/,
  /\\?\/(?:mnt|cygdrive|host_mnt|run\/desktop\/mnt\/host)\\?\/[a-z]\\?/,
  /%(?:SystemDrive|HOMEDRIVE)%\\{0,3}/,
);
const gitBashDrive = behind(/(?<![\w.-]|\w\/)\/[A-Za-z]/);
const mount = behind(
  /[\\/]{2,4}wsl(?:\$|\.localhost)[\\/]{1,4}[\w.-]{1,40}\\{0,3}/,
  /(?<![\w.})])\/(?:var|usr|export|nfs|mnt|host_mnt|System\/Volumes\/Data|Volumes\/[\w -]{1,40})/,
);
/** URLs that hold a whole path of the disk. */
const diskUrl = behind(
  /file:\/\/(?:localhost)?|file:\\\/\\\/\\|file%3A%2F%2F|file:\//i,
  /\w:\/\/\/?/, // no host, as in sqlite:////home
  /\/@fs|:\/\/file/,
  /(?:ssh|sftp|scp|rsync):\/\/[\w.@:-]{1,120}/,
);
const climb = behind(/\.\.[\\/]{1,2}\.\.\\?/);

/** A word, a variable or a glob before it makes it part of a longer path. */
const longerPath = behind(/[\p{L}\p{N}_.~@*/})\]%#+$^-]\\{0,4}|<[\w -]{1,40}>/u);
const pathOpener = behind(
  /(?<![^\s"'`=,[(])-(?:[A-Za-z]|isystem|iquote|rpath)/,
  /\\[nrt]|\[[\d;]{0,16}m|%(?:20|22|3[AD])/,
  /\w:?-(?<=\$\{\w{1,40}:?-)/, // a shell variable's default
  /(?<![^\n])(?:[+-]|#|\/\/)|(?<![^\s=])@|(?<![^\s])\*\*/, // a diff, a comment, an argument file, bold text
  /<(?:string|code|value|td|li|p|pre|tt|em|b|i|span|br|kbd|samp|source|location|directory|file|path|arg)>/,
  /<\w{1,40}(?:Path|Dir|Directory|Folder|Repository|File|Home|Location|Root)>/,
);

export interface Root {
  /** How much of the text before the slash belongs to the path. */
  length: number;
  /** Nothing but a disk is written so. */
  isSurelyDisk: boolean;
  /** A relative path, which reaches a home only if it climbs far enough. */
  isRelative?: boolean;
}

/** What `folder` hangs from, if it is at the top of a disk. `at` is the slash before it. */
export function rootOf(text: string, at: number, folder: string): Root | undefined {
  if (folder !== "home") {
    // Windows ignores case; elsewhere `users` is a route.
    const windows = drive(text, at) ?? (folder === "Users" ? gitBashDrive(text, at) : undefined);
    if (windows !== undefined) return { length: windows.length, isSurelyDisk: true };
    if (folder !== "Users") return undefined;
  }
  const mounted = mount(text, at);
  if (mounted !== undefined) return { length: mounted.length, isSurelyDisk: true };
  if (diskUrl(text, at) !== undefined) return { length: 0, isSurelyDisk: true };
  if (climb(text, at) !== undefined) return { length: 0, isSurelyDisk: false, isRelative: true };
  const startsPath = text[at] !== "\\" && (longerPath(text, at) === undefined || pathOpener(text, at) !== undefined);
  return startsPath ? { length: 0, isSurelyDisk: false } : undefined;
}
