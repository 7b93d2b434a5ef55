/** Each finding of a report as "path:line rule". */
export const places = ({ findings }) => findings.map(({ path, line, rule }) => `${path}:${line} ${rule}`);

/** The path of each finding of a report. */
export const pathsOf = ({ findings }) => findings.map(({ path }) => path);
