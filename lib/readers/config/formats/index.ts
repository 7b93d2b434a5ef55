import { isAgentInstructions, isDockerfile, isMakefile, isSkill } from "../../../model/file-kinds.js";
import { SHELL_SCRIPT } from "../../../model/references.js";
import type { Format } from "../references/format.js";

const CODE = "js,cjs,mjs,ts,cts,mts";
const DATA = "json,jsonc,json5,yaml,yml";
const HOOKS =
  "pre-commit,pre-merge-commit,prepare-commit-msg,commit-msg,post-commit,pre-rebase,post-checkout,post-merge,post-rewrite,pre-push,applypatch-msg,pre-applypatch,post-applypatch";

const COMMAND =
  /\b(?:p?npm|npx|yarn|bun|make|node|tsx|python3?|pytest|mypy|pip3?|uv|(?:ba)?sh|docker|go|cd|just|task) |(?<![(\w.])\.\/|scripts?\//;

/** The spellings that cosmiconfig and its like try for a tool. */
const rc = (tool: string) => `.${tool}rc .${tool}rc.{${DATA},${CODE}} ${tool}.config.{${CODE}}`;

/** Every format. Where two name a file, the earlier one reads it. */
// prettier-ignore
export const FORMATS: readonly Format[] = [
  { name: "package.json", files: "package.{json,json5,yaml}", json: "json", tasks: true, load: () => import("./package-json.js") },
  { name: "pnpm workspace", files: "pnpm-workspace.{yaml,yml}", load: () => import("./pnpm-workspace.js") },
  { name: "tsconfig", files: "{ts,js}config.json tsconfig{.,-}*.json *.tsconfig.json", load: () => import("./tsconfig.js") },
  { name: "ESLint", files: `eslint.config.{${CODE}}`, load: () => import("./eslint.js") },
  { name: "ESLint (legacy)", files: ".eslintrc .eslintrc.{json,yaml,yml,js,cjs}", supersededBy: "ESLint", load: () => import("./eslintrc.js") },
  { name: "Prettier", files: `${rc("prettier")} .prettierrc.toml`, load: () => import("./prettier.js") },
  { name: "Babel", files: `.babelrc {.babelrc,babel.config}.{json,${CODE}}`, json: "json5", load: () => import("./babel.js") },
  { name: "PostCSS", files: `${rc("postcss")} postcss.config.json`, load: () => import("./postcss.js") },
  { name: "Stylelint", files: `${rc("stylelint")} .config/stylelintrc{,.{${DATA},${CODE}}}`, load: () => import("./stylelint.js") },
  { name: "remark", files: ".remarkrc .remarkrc.{json,yaml,yml,js,cjs,mjs}", load: () => import("./remark.js") },
  { name: "Jest", files: `jest{,.*}.config.{json,${CODE}} jest.config.*.{json,${CODE}}`, variants: /^(?!jest\.config\.\w+$)/, load: () => import("./jest.js") },
  { name: "Vitest workspace", files: `vitest.{workspace,projects}.{json,${CODE}}`, load: () => import("./vitest-workspace.js") },
  { name: "Vite and Vitest", files: `vite{,st}{,.*}.config.{${CODE}} vite{,st}.config.*.{${CODE}}`, variants: /^(?!vite(?:st)?\.config\.\w+$)/, load: () => import("./vite.js") },
  { name: "Mocha", files: ".mocharc.{json,jsonc,yaml,yml,js,cjs,mjs}", load: () => import("./mocha.js") },
  { name: "c8 and nyc", files: ".{c8,nyc}rc .{c8,nyc}rc.{json,yaml,yml} {,.}c8.config.json nyc.config.{js,cjs,mjs}", load: () => import("./nyc.js") },
  { name: "commitlint", files: rc("commitlint"), load: () => import("./commitlint.js") },
  { name: "webpack", files: `webpack{,.*}.config.{${CODE}} webpack.config.*.{${CODE}} webpack.{dev,prod,common,base}.{${CODE}}`, variants: /^(?!webpack\.config\.\w+$)/, load: () => import("./webpack.js") },
  { name: "Next.js", files: `next.config.{${CODE}}`, load: () => import("./next.js") },
  { name: "Storybook", files: `.storybook/main.{${CODE}}`, load: () => import("./storybook.js") },
  { name: "Playwright", files: `playwright{,.*,-*}.config.{${CODE}}`, variants: /^(?!playwright(?:-ct)?\.config\.)/, load: () => import("./playwright.js") },
  { name: "Cypress", files: `cypress.config.{${CODE}}`, load: () => import("./cypress.js") },
  { name: "semantic-release", files: rc("release"), load: () => import("./semantic-release.js") },
  { name: "release-it", files: `.release-it.{${DATA},toml,${CODE}}`, load: () => import("./release-it.js") },
  { name: "changesets", files: ".changeset/config.json", load: () => import("./changesets.js") },
  { name: "Turborepo", files: "turbo.{json,jsonc}", load: () => import("./turborepo.js") },
  { name: "Nx", files: "nx.json project.json", wants: /"(?:targets|targetDefaults|namedInputs|sourceRoot|plugins)"/, load: () => import("./nx.js") },
  { name: "Lerna", files: "lerna.json", json: "json5", load: () => import("./lerna.js") },
  { name: "TypeDoc", files: "typedoc.{json,jsonc} typedoc.config.{js,cjs,mjs} typedoc.{js,cjs,mjs}", load: () => import("./typedoc.js") },
  { name: "Biome", files: "{,.}biome.{json,jsonc}", load: () => import("./biome.js") },
  { name: "knip", files: "{,.}knip.{json,jsonc} knip{,.config}.{js,ts}", load: () => import("./knip.js") },
  { name: "ignore files", files: ".{eslint,prettier,stylelint,remark}ignore", syntax: "text", load: () => import("./ignore-file.js") },
  { name: "pyproject.toml", files: "pyproject.toml", tasks: true, load: () => import("./pyproject.js") },
  { name: "setup.cfg and tox.ini", files: "setup.cfg tox.ini", tasks: true, load: () => import("./setup-cfg.js") },
  { name: "tox.toml", files: "tox.toml", tasks: true, load: () => import("./tox.js") },
  { name: "Flake8", files: ".flake8", syntax: "ini", load: () => import("./flake8.js") },
  { name: "pytest", files: "{,.}pytest.{ini,toml}", load: () => import("./pytest.js") },
  { name: "conftest.py", files: "conftest.py", syntax: "text", wants: /addoption|pytest_plugins/, load: () => import("./conftest.js") },
  { name: "mypy", files: "{,.}mypy.ini", load: () => import("./mypy.js") },
  { name: "Ruff", files: "{,.}ruff.toml", load: () => import("./ruff.js") },
  { name: "coverage.py", files: ".coveragerc", syntax: "ini", load: () => import("./coverage.js") },
  { name: "coverage.py (TOML)", files: ".coveragerc.toml", load: () => import("./coverage.js") },
  { name: "MANIFEST.in", files: "MANIFEST.in", syntax: "text", load: () => import("./manifest-in.js") },
  { name: "requirements", files: "*requirements*.{txt,in} requirements/*.{txt,in} constraints*.txt", syntax: "text", load: () => import("./requirements.js") },
  { name: "Cargo", files: "Cargo.toml", load: () => import("./cargo.js") },
  { name: "Go", files: "go.work go.mod", syntax: "text", load: () => import("./go.js") },
  { name: "GitHub workflow", files: "/.github/workflows/*.{yml,yaml}", load: () => import("./github-workflow.js") },
  { name: "GitHub action", files: "action.{yml,yaml}", wants: /\bruns\b/, load: () => import("./github-action.js") },
  { name: "GitLab CI", files: "/{,*}.gitlab-ci.{yml,yaml} /.gitlab/ci/**/*.{yml,yaml} /.gitlab/**/*.gitlab-ci.yml", load: () => import("./gitlab-ci.js") },
  { name: "Dependabot", files: "/.github/dependabot.{yml,yaml}", load: () => import("./dependabot.js") },
  { name: "Renovate", files: "/{,.github/,.gitlab/}renovate.{json,jsonc,json5} /.renovaterc{,.json,.jsonc,.json5}", syntax: "json5", load: () => import("./renovate.js") },
  { name: "labeler", files: "/.github/labeler.{yml,yaml}", load: () => import("./labeler.js") },
  { name: "CODEOWNERS", files: "/{,.github/,docs/}CODEOWNERS", syntax: "text", load: () => import("./codeowners.js") },
  { name: "CODEOWNERS (GitLab)", files: "/.gitlab/CODEOWNERS", syntax: "text", load: async () => ({ read: (await import("./codeowners.js")).readForGitLab }) },
  { name: "Dockerfile", files: isDockerfile, syntax: "text", load: () => import("./dockerfile.js") },
  { name: "Compose", files: "{,docker-}compose{,.*}.{yml,yaml} docker-compose-*.{yml,yaml}", load: () => import("./compose.js") },
  { name: "Makefile", files: isMakefile, syntax: "text", tasks: true, load: () => import("./makefile.js") },
  { name: "justfile", files: "{,.}{justfile,Justfile} JUSTFILE", syntax: "text", tasks: true, load: () => import("./justfile.js") },
  { name: "Taskfile", files: "{T,t}askfile{,.dist}.{yml,yaml}", tasks: true, load: () => import("./taskfile.js") },
  { name: "GoReleaser", files: "{,.}goreleaser.{yml,yaml}", load: () => import("./goreleaser.js") },
  { name: "dev container", files: ".devcontainer.json .devcontainer/{,*/}devcontainer.json", load: () => import("./devcontainer.js") },
  { name: "Netlify", files: "netlify.toml", load: () => import("./netlify.js") },
  { name: "Read the Docs", files: "/{,doc/,docs/}{,.}readthedocs.{yml,yaml}", load: () => import("./read-the-docs.js") },
  { name: "MkDocs", files: "{mkdocs,properdocs}.{yml,yaml}", load: () => import("./mkdocs.js") },
  { name: "git hook", files: `{${HOOKS}} {.githooks,githooks,.git-hooks,git-hooks,.hooks,hooks,.husky,scripts}/{${HOOKS}}{.sh,.d/*}`, syntax: "text", load: () => import("./git-hook.js") },
  { name: "shell script", files: (path) => path === SHELL_SCRIPT, syntax: "text", wants: /^#!.*\b(?:ba|da|z|k)?sh\b/, load: () => import("./shell-script.js") },
  { name: "husky and simple-git-hooks", files: `${rc("husky")} {,.}simple-git-hooks.{json,js,cjs}`, tasks: true, load: () => import("./husky.js") },
  { name: "lint-staged", files: `.lintstagedrc .lintstagedrc.{${DATA},${CODE}} lint-staged.config.{${CODE}}`, tasks: true, load: () => import("./lint-staged.js") },
  { name: "lefthook", files: "/{,.,.config/}lefthook{,-local}.{yml,yaml,toml,json,jsonc}", tasks: true, load: () => import("./lefthook.js") },
  { name: "pre-commit", files: "/.pre-commit-config.{yaml,yml}", tasks: true, load: () => import("./pre-commit.js") },
  { name: "pre-commit hooks", files: "/.pre-commit-hooks.yaml", load: () => import("./pre-commit-hooks.js") },
  { name: "agent settings", files: "/.claude/settings{,.local}.json /.gemini/settings.json /.cursor/{hooks,mcp}.json /{.mcp,.vscode/mcp}.json /.codex/{config.toml,hooks.json} /.github/hooks/*.json /opencode.{json,jsonc}", load: () => import("./agent-settings.js") },
  { name: "agent plugin", files: "hooks/hooks.json", wants: /PLUGIN_ROOT/, load: async () => ({ read: (await import("./agent-settings.js")).readPlugin }) },
  { name: "agent instructions", files: isAgentInstructions, syntax: "text", load: () => import("./agent-instructions.js") },
  { name: "README", files: "{README,Readme,readme}{,.md,.mdx,.markdown,.rst,.txt}", syntax: "text", wants: COMMAND, load: async () => ({ read: (await import("./contributor-docs.js")).readReadme }) },
  { name: "published skill", files: isSkill, syntax: "text", wants: COMMAND, load: async () => ({ read: (await import("./contributor-docs.js")).readSkill }) },
  { name: "CONTRIBUTING", files: "{CONTRIBUTING,Contributing,contributing,DEVELOPMENT,DEVELOPING,HACKING}{,.md,.mdx,.markdown,.rst,.txt}", syntax: "text", wants: COMMAND, load: async () => ({ read: (await import("./contributor-docs.js")).readGuide }) },
];
