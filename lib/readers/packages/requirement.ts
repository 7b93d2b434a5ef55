/** A distribution's name as Python's installers compare it. */
export const normalizedName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

/** The distribution that a requirement such as `Django[argon2]>=5` or a URL with `#egg=` names. */
export function requirementName(requirement: string): string | undefined {
  const text = requirement.trim();
  const named = /^([A-Za-z0-9][\w.-]{0,200})\s{0,80}(?:$|[[(<>=!~;@#,\\]|--)/.exec(text);
  const fromUrl =
    /[#&]egg=([\w.-]{1,200})/.exec(text) ?? /git\+\S{1,500}\/([\w-]{1,200})(?:\.git)?(?:[@#\s]|$)/.exec(text);
  const name = (named ?? fromUrl)?.[1];
  return name && normalizedName(name);
}

export const isRequirementsFile = (path: string): boolean =>
  /(?:^|\/)(?:[^/]*(?:requirements|constraints)[^/]*|(?:requirements|reqs)[^/]*\/[^/]+)\.(?:txt|in|pip)$/i.test(path);
