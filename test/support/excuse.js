// Put together at run time, so that a sample in a test is no excuse in this repository.
export const IGNORE = ["hygiene", "ignore"].join("-");
