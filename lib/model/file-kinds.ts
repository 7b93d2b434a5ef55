// The one table of what kind a file is and what role its path has. Languages are in languages.ts.
import { extensionOf } from "./paths.js";

/** Tests for a file whose name fits. */
const named = (pattern: RegExp) => (path: string) => pattern.test(path.slice(path.lastIndexOf("/") + 1));

/** Tests for a path below a folder whose whole name is one of the alternatives, as in `fixtures` or `__fixtures__`. */
function below(alternatives: RegExp): (path: string) => boolean {
  const pattern = new RegExp(`(?:^|/)_{0,2}(?:${alternatives.source})_{0,2}/`, "i");
  return (path) => pattern.test(path);
}

const anyOf =
  (...tests: ((path: string) => boolean)[]) =>
  (path: string) =>
    tests.some((test) => test(path));

// Kinds

export const isMarkdown = named(/.\.(?:md|mdx|markdown|mdown|mkd|mkdn)$/i);

export const isRst = named(/.\.rst$/i);

/** Written for people, in Markdown or another markup. */
export const isDocument = anyOf(isMarkdown, named(/.\.(?:rst|adoc|asciidoc)$/i));

/** The names of the files that make a folder a package. */
export const PACKAGE_MANIFESTS = ["package.json", "pyproject.toml", "Cargo.toml", "go.mod"];

export const isMakefile = named(/^(?:GNUm|[Mm])akefile$|^Makefile\.(?:common|inc|include|base|defs)$|\.mk$/);

const hasDockerfileName = named(/^(?:dockerfile$|(?:Docker|Container)file(?:[.-][\w.-]+)?$)|\.[Dd]ockerfile$/);

export const isDockerfile = (path: string): boolean =>
  hasDockerfileName(path) && !isDocument(path) && !path.endsWith(".dockerignore");

/** In a programming language, where a word without quotes is a name. Shell scripts are not. */
export const isSourceCode = named(
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|rb|php|java|kts?|scala|groovy|gradle|cs|fs|swift|dart|exs?|erl|lua|p[lm]|r|[ch](?:pp)?|cc|mm?|zig|hs|tf|nix|map)$/i,
);

const MEDIA_EXTENSIONS = new Set(
  [
    "png apng jpg jpeg gif webp avif heic bmp ico icns tif tiff psd pdf",
    "mp3 m4a aac wav flac ogg opus mp4 m4v mov avi mkv webm",
    "woff woff2 ttf otf ttc eot",
    "zip gz tgz bz2 xz zst lz4 lzma br 7z rar jar war whl apk deb rpm dmg docx xlsx pptx odt ods epub",
  ].flatMap((line) => line.split(" ")),
);

export const hasMediaName = (path: string): boolean => MEDIA_EXTENSIONS.has(extensionOf(path));

/** An archive, a package or a compiled program: what a build makes. */
export const isArtifact = named(
  /\.(?:[jwe]ar|phar|pyz|pex|tgz|tar|[gx]z|bz2|zst|zip|whl|deb|rpm|apk|vsix|exe|so|wasm)$/,
);

const hasEnvName = named(/^\.env(?:rc)?(?:[._-].*)?$|\.env$|^\.(?:flaskenv|dev\.vars)$/i);
const hasSampleName = named(
  /(?:^|[._-])(?:examples?|samples?|te?mpl(?:ate)?|tpl|dist|defaults?|schema|test(?:ing)?|ci|e2e)(?:[._-]|$)/i,
);

/** Settings for one machine or stage, and no form for others to fill in. */
export const isEnvFile = (path: string): boolean => hasEnvName(path) && !hasSampleName(path) && !isSourceCode(path);

/** A file in which a tool stores what it logs in with. */
export const isLoginFile = anyOf(
  named(
    /^(?:[._]netrc|\.pgpass|pgpass\.conf|\.pypirc|\.dockercfg|\.git-credentials|\.my\.cnf|\.s3cfg|\.boto|\.smbcredentials)$/,
  ),
  named(
    /^(?:\.vault-token|\.?vault[_-]pass(?:word)?(?:\.txt)?|master\.key|\.terraformrc|credentials\.tfrc\.json|\.?rclone\.conf)$/,
  ),
  named(/^(?:\.databrickscfg|\.authinfo|\.msmtprc|sftp-config\.json|\.ftpconfig|kaggle\.json|\.?kubeconfig)$/),
  named(/^(?:\.npmrc|\.yarnrc\.yml|nuget\.config|\.pg_service\.conf|auth\.toml|sitemanager\.xml)$/i),
  (path) =>
    /(?:^|\/)(?:\.(?:aws|gem|cargo)\/credentials(?:\.toml)?|\.docker\/config\.json|\.bundle\/config|\.kube\/config|\.m2\/settings\.xml|\.gradle\/gradle\.properties|gh\/hosts\.yml|\.?composer\/auth\.json|\.vscode\/sftp\.json|config\/credentials\/\w+\.key)$/.test(
      path,
    ),
);

/** The main page of an agent's skill. */
export const isSkill = named(/^SKILL\.md$/);

/** What coding agents are told about working in this repository. A skill outside their folders is one for its users. */
export const isAgentInstructions = (path: string): boolean =>
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI)(?:\.local|\.override)?\.md|\.(?:cursor|windsurf|cline)rules|\.github\/copilot-instructions\.md)$/.test(
    path,
  ) ||
  /(?:^|\/)\.(?:(?:claude|cursor|agents|codex|gemini|windsurf|github)\/(?:(?:rules|commands|agents|instructions|prompts)\/.+\.mdc?|skills\/.+\/SKILL\.md)|clinerules\/.+\.md)$/.test(
    path,
  );

// Roles

/** Sample input for tests, which is often broken on purpose. */
export const isFixture = below(
  /(?:[\w.]+[-_]|\.)?fixtures?|test[-_]?(?:data|cases|files)|mocks?|snapshots?|goldens?|(?:spec|tests?)\/approvals/,
);

/** Below a folder whose name can only mean tests. Docs may have a `spec` or a `testing` folder. */
export const isInTestFolder = below(/tests?|testsuite|e2e/);

/** A file that a runner collects by its name. `commands/test.ts` is not one. */
export const isTestFile = (path: string): boolean =>
  /_test\.go$|\.(?:test|spec)\.[cm]?[jt]sx?$|(?:^|\/)(?:__tests__|testdata)\/|(?:^|\/)tests\/(?:.*\/)?test_/.test(path);

/** Probably test code or its data. */
export const isTestSide = anyOf(
  isInTestFolder,
  below(
    /t|testing|spec|fuzz|(?:unit|integration|e2e)[-_]test|[\w-]+[-_.]tests|tests[-_.][\w-]+|test[-_]?(?:helpers?|utils?|support)/,
  ),
  (path) => /^[Ii]ntegration\/|(?:^|\/)[A-Za-z]+[a-z]Tests?\//.test(path),
  named(
    /^(?:test_.+\.py|conftest\.py|(?:tests?|fixtures?)\.\w+)$|[._-](?:test|spec)s?\.\w+$|\.(?:t|bats|feature|snap)$|(?:^|[._-])(?:test[_-]?(?:utils?|helpers?)|(?:mock|sample|demo)[_-]?data)\.\w+$/i,
  ),
  isFixture,
);

/** What tests read or expect, as against their code. */
export const isTestData = anyOf(
  isFixture,
  below(
    /(?:tests?|spec)_{0,2}\/(?:.+\/)?(?:data|cases|inputs?|outputs?|expected|baselines|resources|samples|corpus|assets|files)/,
  ),
);

/** A word of its path says that it is wrong on purpose. */
export const isNamedBroken = (path: string): boolean =>
  /(?:^|[/_.-])(?:has-error|invalid|broken|malformed|corrupt(?:ed)?|dangling|syntax-errors?)(?:$|[/_.-])/i.test(path);

/** A project or snippet that shows how to use this one. */
export const isExample = below(/examples?|samples?|demos?/);

/** An example, or code that a manual shows. */
export const isSampleCode = anyOf(
  isExample,
  below(/(?:[\w.-]+[_-])?(?:example|sample|demo)s?(?:[_-][^/]*)?|docs?[_-](?:src|code|snippets)|tutorials?/),
  below(/docs?\/(?:.+\/)?(?:snippets?|code|includes?)/),
  named(/\.stor(?:y|ies)\.\w+$/),
);

const isInTemplateFolder = below(/templates?(?:[-_][^/]+)?|[^/]+[-_]templates?|skeleton|\{\{[^/]*\}\}/);

/** A file that is copied or filled in elsewhere, so that its references hold there and not here. */
export const isTemplate = (path: string): boolean => /template|skeleton|\{\{/i.test(path) && isInTemplateFolder(path);

/** The labels of a user interface, in one language. */
export const isTranslation = anyOf(
  below(/locales?|i18n|l10n|lang(?:uage)?s?|translations?/),
  named(/\.(?:po|xlf|arb)$|^messages_/),
  (path) => /(?:^|\/)messages\/[a-z]{2}(?:[-_]\w{2,4})?\.\w+$/.test(path),
);

/** A partial copy of another project. */
export const isVendored = below(/node_modules|vendor|vendored|third[-_]party/);

/** A changelog or a fragment of one: it tells of the project as it was. */
export const isChangelog = anyOf(
  named(/^(?:change(?:log|s)|history|news|releases?|release[-_]?notes)(?:\.(?:mdx?|markdown|txt|rst|adoc))?$/i),
  below(/\.?change[-_]?(?:log|set)s?(?:\.d)?|newsfragments|release[-_]?notes/),
);

/** A decision record or a proposal: like a changelog, it is not kept up to date. */
export const isDecisionRecord = below(/\.?(?:adrs?|decisions?|decision[-_]records|rfcs?)/);

/** Text that was true on its day: a changelog, a decision record or a post. */
export const isDated = anyOf(isChangelog, isDecisionRecord, below(/blog|news|history|changes|releases?/));

/** A plan, a ticket, a report or a frozen copy: it tells of what was to be done, or of how things stood. */
export const isPlan = anyOf(
  below(
    /\.?(?:plans?|planning|proposals?|tickets?|issues|tasks|backlog|todos?|audits?|reviews|reports|research|sessions)/,
  ),
  below(
    /\.?(?:archived?|archives|completed|done|post-?mortems?|retros?|handoffs?|announce(?:ments)?|posts|v\d[\w.-]*|versioned_docs|specs\/\d+-[^/]+)/,
  ),
  named(
    /(?:^|[-_.])(?:plans?|proposal|audit|todo|roadmap|backlog|handoff|rfc|historical|deprecations|changelog|migrat\w+|upgrad\w+)(?:[-_.].*)?\.(?:mdx?|txt|rst)$/i,
  ),
  (path) => /(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)/.test(path),
);
