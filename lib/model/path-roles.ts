const FIXTURE_FOLDER =
  /(?:^|\/)_{0,2}(?:(?:[\w.]+[-_])?fixtures?|test[-_]?(?:data|cases|files)|mocks?|snapshots?|goldens?)_{0,2}\//i;
const TEST_FOLDER =
  /(?:^|\/)_{0,2}(?:t|tests?|testing|testsuite|spec|e2e|(?:unit|integration|e2e)[-_]test|[\w-]+[-_.]tests)_{0,2}\//i;
const TEST_SUPPORT_FOLDER = /^integration\/|(?:^|\/)test[-_]?(?:helpers?|utils?|support)\//i;
const TEST_FILE = /(?:^|\/)(?:test_[^/]+\.py|conftest\.py|tests?\.\w+)$|[._-](?:test|spec)s?\.\w+$/;
const TEMPLATE_FOLDER =
  /(?:^|\/)_{0,2}(?:templates?(?:[-_][^/]+)?|[^/]+[-_]templates?|skeleton|\{\{[^/]*\}\})_{0,2}\//i;
const VENDORED_FOLDER = /(?:^|\/)(?:node_modules|_?vendor|vendored|third[-_]party)\//i;

/** Sample input for tests, which is often broken on purpose. */
export const isFixture = (path: string): boolean => FIXTURE_FOLDER.test(path);

/** Test code or its data. */
export const isTestSide = (path: string): boolean =>
  TEST_FOLDER.test(path) || TEST_SUPPORT_FOLDER.test(path) || TEST_FILE.test(path) || isFixture(path);

/** A file that is copied or filled in elsewhere, so that its references hold there and not here. */
export const isTemplate = (path: string): boolean => /template|skeleton|\{\{/i.test(path) && TEMPLATE_FOLDER.test(path);

/** A partial copy of another project. */
export const isVendored = (path: string): boolean => VENDORED_FOLDER.test(path);
