/** Packages that are documented as part of another one, so that nobody declares them beside it. */
const COMPANIONS = new Map(
  Object.entries({
    vite: "vitest astro nuxt vitepress",
    "babel-jest": "jest",
    "@jest/types": "jest",
    "@jest/globals": "jest",
    "jest-config": "jest",
    "eslint-config-react-app": "react-scripts",
    "babel-preset-react-app": "react-scripts",
    "babel-preset-expo": "expo",
    "@typescript-eslint/parser": "typescript-eslint eslint-config-next",
    "@typescript-eslint/eslint-plugin": "typescript-eslint eslint-config-next",
    "@next/eslint-plugin-next": "eslint-config-next",
    "eslint-plugin-react": "eslint-config-next react-scripts",
    "eslint-plugin-react-hooks": "eslint-config-next react-scripts",
    "eslint-plugin-import": "eslint-config-next react-scripts standard",
    "eslint-plugin-jsx-a11y": "eslint-config-next react-scripts",
    "vue-eslint-parser": "eslint-plugin-vue",
    "svelte-eslint-parser": "eslint-plugin-svelte",
    "astro-eslint-parser": "eslint-plugin-astro",
    autoprefixer: "@vue/cli-service react-scripts",
    "@docusaurus/babel": "@docusaurus/core",
    pydantic: "fastapi pydantic-settings sqlmodel django-ninja",
    numpy: "pandas scipy matplotlib scikit-learn",
    sqlalchemy: "flask-sqlalchemy sqlmodel alembic",
    "django-stubs": "djangorestframework-stubs",
    mkdocstrings: "mkdocstrings-python",
  }),
);

export const comesWith = (name: string): string[] => COMPANIONS.get(name)?.split(" ") ?? [];
