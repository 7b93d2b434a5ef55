export const CONFIG_FILE = "hygiene.yaml";
export const BASELINE_FILE = "hygiene-baseline.txt";
export const MANIFEST_FILE = "system-dependencies.yaml";
export const PRIVATE_TERMS_FILE = ".hygiene-denylist";
