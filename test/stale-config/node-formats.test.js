import { declaring, empty, testFormat } from "./support.js";

testFormat("package.json", {
  ".gitignore": "dist/\n",
  "package.json": `
    {
      "name": "kettle",
      "main": "lib/main",
      "module": "dist/main.mjs",
      "types": "lib/gone.d.ts", «error lib/gone.d.ts»
      "bin": { "kettle": "./bin/kettle.js", "old": "bin/old.js" }, «error bin/old.js»
      "exports": {
        ".": { "import": "./dist/main.mjs", "require": "./lib/main.js" },
        "./parts/*": "./lib/*.js",
        "./hidden": null,
        "./extra": { "node": { "default": "./lib/extra.js" } }, «error lib/extra.js»
        "./old/*": "./old/*.js" «warning ./old/*.js»
      },
      "imports": { "#dep": "left-pad", "#gone": "./lib/internal.js" }, «error lib/internal.js»
      "files": ["dist", "lib/", "*.node", "LICENSE", "!lib/**/*.test.js", "index.cjs"], «warning index.cjs»
      "workspaces": { "packages": ["packages/*", "!**/private", "apps/*"] }, «warning apps/*»
      "scripts": { "start": "node lib/main.js", "seed": "node tools/seed.js" }, «error tools/seed.js»
      "devDependencies": { "eslint": "8", "a": "file:packages/a", "b": "file:vendor/b.tgz" }, «error vendor/b.tgz»
      "eslintConfig": { "plugins": ["gone"] }, «error eslint-plugin-gone»
      "prettier": "@acme/prettier-config", «error @acme/prettier-config»
      "babel": { "presets": ["@babel/env"] }, «error @babel/preset-env»
      "postcss": { "plugins": { "cssnano": {} } }, «error cssnano»
      "stylelint": { "extends": "stylelint-config-standard" }, «error stylelint-config-standard»
      "remarkConfig": { "plugins": ["gfm"] }, «error remark-gfm»
      "jest": { "preset": "ts-jest" }, «error ts-jest»
      "mocha": { "require": "./test/boot.js" }, «error test/boot.js»
      "c8": { "exclude": ["test/**", "lib/old.js"] }, «warning lib/old.js»
      "nyc": { "extends": "@istanbuljs/nyc-config-babel" }, «error nyc-config-babel»
      "lint-staged": { "*.js": "npm run tidy" }, «error tidy»
      "husky": { "hooks": { "pre-push": "npm run verify" } } «error verify»
    }`,
  "packages/a/package.yaml": `
    name: a
    scripts:
      one: npm run two
      two: npm run three «error three»`,
  "packages/b/package.json5": `{ name: "b", scripts: { one: "npm run one && npm run two" } } «error two»`,
  ...empty("lib/main.js bin/kettle.js"),
});

testFormat("pnpm workspace", {
  "pnpm-workspace.yaml": `
    packages:
      - .
      - "packages/**"
      - "!**/test/**"
      - tools/* «warning tools/*»
    patchedDependencies:
      a@1: patches/a.patch
      b@1: patches/b.patch «error patches/b.patch»`,
  "packages/x/y/package.json": "{}",
  ...empty("patches/a.patch"),
});

testFormat("tsconfig", {
  "package.json": declaring("typescript @tsconfig/node20 @types/node vite"),
  "tsconfig.json": `
    {
      // A list of parents, with and without the extension.
      "extends": ["@tsconfig/node20/tsconfig.json", "./conf/base", "@tsconfig/strictest"], «error @tsconfig/strictest»
      "files": ["src/a.ts", "src/b.ts"], «error src/b.ts»
      "include": ["src", "src/**/*.spec.ts", "\${configDir}/x", "scripts/**/*"], «warning scripts/**/*»
      "exclude": ["node_modules", "dist", "**/*.test.ts", "src/old.ts"], «warning src/old.ts»
      "references": [{ "path": "./app" }, { "path": "./app/tsconfig.json" }, { "path": "./src" }], «error src has no»
      "compilerOptions": {
        "types": ["node", "vite/client", "jest"], «error @types/jest»
        "plugins": [{ "name": "ts-plugin-gone" }], «warning ts-plugin-gone»
      },
    }`,
  "conf/base.json": `{ "files": ["../src/a.ts", "a.ts"] } «error conf/a.ts»`,
  "app/tsconfig.json": `{ "compilerOptions": { "baseUrl": "..", "paths": { "@/*": ["src/*"], "~/*": ["old/*"] } } } «warning old»`,
  "web/jsconfig.json": `{ "extends": "../tsconfig.web.json" } «error tsconfig.web.json»`,
  "tsconfig.empty.json": "// Nothing yet.\n",
  ...empty("src/a.ts"),
});

testFormat("ESLint", {
  "package.json": declaring("eslint @eslint/js @eslint/eslintrc typescript-eslint eslint-config-kept"),
  "eslint.config.mjs": `
    import path from "node:path";
    import js from "@eslint/js";
    import { FlatCompat } from "@eslint/eslintrc";
    import { defineConfig, globalIgnores } from "eslint/config";
    import react from "eslint-plugin-react"; «error eslint-plugin-react»
    import local from "./tools/rules.js";
    import moved from "./tools/moved.js"; «error tools/moved.js»
    const compat = new FlatCompat();
    const sources = ["src/**/*.ts", "lib/**/*.ts"]; «warning lib/**/*.ts»
    export default defineConfig([
      js.configs.recommended,
      globalIgnores(["dist/", "**/*.min.js", "src/legacy/old.ts"]), «warning src/legacy/old.ts»
      ...compat.extends("kept", "airbnb"), «error eslint-config-airbnb»
      { files: sources, ignores: [path.basename("x")], extends: ["js/recommended"] },
      { files: ["**/*.vue", ["src/**", "**/*.ts"]] },
      { basePath: "src", files: ["a.ts"] },
      { languageOptions: { parserOptions: { project: ["./tsconfig.lint.json"] } } }, «error tsconfig.lint.json»
    ]);`,
  "web/eslint.config.cjs": `module.exports = [{ plugins: { x: require("eslint-plugin-x") } }]; «error eslint-plugin-x»`,
  "api/eslint.config.ts": `export default [{ files: ["gone/*.ts"] }] satisfies object[]; «warning gone/*.ts»`,
  ...empty("src/a.ts tools/rules.js"),
});

testFormat("ESLint (legacy)", {
  "package.json": declaring(
    "eslint eslint-config-airbnb @acme/eslint-config-web eslint-plugin-import @typescript-eslint/eslint-plugin",
  ),
  ".eslintrc.yml": `
    extends:
      - eslint:recommended
      - airbnb/hooks
      - eslint-config-airbnb
      - "@acme/web"
      - plugin:@typescript-eslint/recommended
      - plugin:import/errors
      - ./conf/shared.json
      - plugin:vue/base «error eslint-plugin-vue»
      - prettier «error eslint-config-prettier»
    parser: "@babel/eslint-parser" «error @babel/eslint-parser»
    plugins: [import, eslint-plugin-import, "@typescript-eslint"]
    settings:
      import/resolver: { node: {}, webpack: {} } «warning eslint-import-resolver-webpack»
    ignorePatterns: [dist, "*.min.js"]
    overrides:
      - { files: ["*.vue", a.js], parser: espree }
      - files: bin/*.js «warning bin/*.js»
        plugins: [n] «error eslint-plugin-n»`,
  "conf/shared.json": `{ "plugins": ["promise"] } «error eslint-plugin-promise»`,
  "src/.eslintrc": `// Comments are allowed.\n{ "extends": "../.eslintrc.base.js" } «error .eslintrc.base.js»`,
  ...empty("src/a.js"),
});

testFormat("Prettier", {
  "package.json": declaring("prettier @prettier/plugin-xml @acme/prettier"),
  ".prettierrc": `
    {
      "plugins": ["@prettier/plugin-xml", "./tools/plugin.js", "prettier-plugin-sh"], «error prettier-plugin-sh»
      "overrides": [{ "files": ["*.md", "plugin.js", "legacy/**/*.js"] }] «warning legacy/**/*.js»
    }`,
  "a/.prettierrc.toml": `plugins = ["./gone.js"] «error a/gone.js»`,
  "b/.prettierrc.json": `"@acme/prettier/strict"`,
  "c/.prettierrc.json5": `{ plugins: ['prettier-plugin-gone'] } «error prettier-plugin-gone»`,
  "d/.prettierrc.yaml": `"@other/prettier" «error @other/prettier»`,
  ...empty("tools/plugin.js"),
});

testFormat("Babel", {
  "package.json": declaring(
    "@babel/preset-env @babel/plugin-transform-runtime babel-plugin-macros next @acme/babel-plugin-x",
  ),
  ".babelrc": `
    {
      presets: [["@babel/preset-env", { targets: "node 20" }], "next/babel", "@babel/react"], «error @babel/preset-react»
      plugins: ["@babel/transform-runtime", "macros", "babel-plugin-macros", "@acme/x", "./tools/own"],
      env: { test: { plugins: [["istanbul", {}]] } }, «error babel-plugin-istanbul»
      overrides: [{ test: "./old", presets: ["module:metro"] }], «warning ./old» «error metro»
    }`,
  "app/babel.config.js": `
    module.exports = function (api) {
      api.cache(true);
      const plugins = ["macros", "lodash"]; «error babel-plugin-lodash»
      return { plugins, presets: [require.resolve("@babel/preset-env")] };
    };`,
  ...empty("tools/own.js"),
});

testFormat("PostCSS", {
  "package.json": declaring("postcss autoprefixer"),
  ".postcssrc.yml": `
    parser: sugarss «error sugarss»
    plugins:
      autoprefixer: {}
      cssnano: false
      postcss-import: «error postcss-import»`,
  "a/postcss.config.json": `{ "plugins": ["autoprefixer", ["postcss-nested", {}]] } «error postcss-nested»`,
  "b/postcss.config.mjs": `export default { plugins: { "@tailwindcss/postcss": {} } }; «error @tailwindcss/postcss»`,
});

testFormat("Stylelint", {
  "package.json": declaring("stylelint stylelint-config-standard"),
  ".stylelintrc.json": `
    {
      "extends": ["stylelint-config-standard", "./conf/style.yml"],
      "plugins": ["stylelint-order"], «error stylelint-order»
      "ignoreFiles": ["dist/**", "css/old.css"], «warning css/old.css»
      "overrides": [{ "files": ["**/*.scss"], "customSyntax": "postcss-scss" }] «error postcss-scss»
    }`,
  "conf/style.yml": "plugins: [./gone.js] «error conf/gone.js»",
});

testFormat("remark", {
  "package.json": declaring("remark-cli remark-gfm retext-english remark-preset-lint-recommended"),
  ".remarkrc.yml": `
    plugins:
      - gfm
      - remark-gfm
      - retext-english
      - preset-lint-recommended
      - [lint-list-item-indent, one] «error remark-lint-list-item-indent»`,
  "docs/.remarkrc": `{ "plugins": { "gfm": null, "remark-toc": {} } } «error remark-toc»`,
});

testFormat("Jest", {
  "package.json": declaring("jest ts-jest jest-watch-typeahead identity-obj-proxy"),
  "jest.config.json": `
    {
      "preset": "ts-jest/presets/default-esm",
      "testEnvironment": "jsdom", «error jest-environment-jsdom»
      "transform": { "js$": "babel-jest", "ts$": ["ts-jest", {}], "vue$": "vue-jest" }, «error vue-jest»
      "setupFilesAfterEnv": ["./test/boot", "jest-extended/all"], «error jest-extended»
      "globalSetup": "<rootDir>/test/up.js", «error test/up.js»
      "reporters": ["default", ["jest-junit", {}]], «error jest-junit»
      "watchPlugins": ["jest-watch-typeahead/filename", "typeahead"],
      "moduleNameMapper": { "css$": "identity-obj-proxy", "^@/(.*)": "<rootDir>/src/$1", "^~(.*)": "<rootDir>/old/$1" }, «warning old»
      "roots": ["<rootDir>", "<rootDir>/lib"], «error lib»
      "testMatch": ["**/test/**/*.[jt]s?(x)", "<rootDir>/spec/**/*.js"], «warning spec/**»
      "testPathIgnorePatterns": ["/node_modules/", "<rootDir>/test/flaky.js"], «warning flaky.js»
      "collectCoverageFrom": ["src/**/*.{js,ts}", "!**/*.d.ts"],
      "coverageThreshold": { "global": {}, "./src/gone.js": {} }, «warning src/gone.js»
      "projects": [{ "rootDir": "src", "setupFiles": ["<rootDir>/a.js", "<rootDir>/test/boot.js"] }] «error src/test/boot.js»
    }`,
  ...empty("src/a.js test/boot.ts"),
});

testFormat("Vitest workspace", {
  "vitest.workspace.json": `["packages/*", "./e2e/vitest.config.ts"] «error e2e/vitest.config.ts»`,
  ...empty("packages/a/a.js"),
});

testFormat("Vite and Vitest", {
  "package.json": declaring("vitest happy-dom"),
  "vite.config.ts": `
    import { resolve } from "path";
    import { defineConfig } from "vite";
    import vue from "@vitejs/plugin-vue"; «error @vitejs/plugin-vue»
    export default defineConfig(({ mode }) => ({
      plugins: [vue()],
      resolve: { alias: { "@": resolve(__dirname, "src"), "~": resolve(__dirname, "app"), x: "other" } }, «warning app»
      build: { lib: { entry: "src/main.ts" }, rollupOptions: { input: { a: "src/a.ts" } } }, «error src/main.ts»
      test: {
        environment: mode === "web" ? "jsdom" : "happy-dom", «error jsdom»
        globalSetup: "test/up.ts", «error test/up.ts»
        include: ["src/**/*.{test,spec}.?(c|m)[jt]s", "spec/**"], «warning spec/**»
        exclude: ["**/node_modules/**", "**/dist/**"],
        coverage: { provider: "v8", reporter: ["text", "lcov"] }, «error @vitest/coverage-v8»
        projects: [{ test: { root: "src", setupFiles: ["./a.ts"] } }],
      },
    }));`,
  "web/vite.config.js": `export default { resolve: { alias: [{ find: "@", replacement: \`\${import.meta.dirname}/src\` }] } }; «warning web/src»`,
  ...empty("src/a.ts src/a.test.ts"),
});

testFormat("Mocha", {
  "package.json": declaring("mocha ts-node"),
  ".mocharc.yml": `
    require: [ts-node/register, test/boot, ./test/gone.js] «error test/gone.js»
    reporter: mochawesome «error mochawesome»
    ui: tdd
    file: [test/first.js] «error test/first.js»
    spec: [test, "spec/**/*.js"] «warning spec/**/*.js»
    node-option: [import=tsx] «error tsx»`,
  "a/.mocharc.jsonc": `{ "reporter": "dot", "require": "@babel/register" } «error @babel/register»`,
  ...empty("test/boot.js"),
});

testFormat("c8 and nyc", {
  "package.json": declaring("nyc"),
  ".c8rc.json": `{ "include": ["src/**", "lib/**"], "exclude": ["coverage/**", "test{,s}/**", "**/*.d.ts"] } «warning lib/**»`,
  ".nycrc": `{ "require": ["ts-node/register"], "exclude": ["src/a.js", "src/b.js"] } «error ts-node» «warning src/b.js»`,
  ...empty("src/a.js"),
});

testFormat("commitlint", {
  "package.json": declaring("@commitlint/cli commitlint-config-kept"),
  ".commitlintrc.yml": `extends: [kept, "@commitlint/config-conventional"] «error config-conventional»`,
});

testFormat("ignore files", {
  ".prettierignore": `
    # src/commented.js
    dist
    package-lock.json
    CHANGELOG.md
    *.snap
    /src/a.js
    src/old.js «warning src/old.js»`,
  ...empty("src/a.js"),
});
