import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// The runtime's header turns linting off in users' repositories. Here it must not.
const withoutLintHeader = {
  meta: { name: "without-lint-header" },
  preprocess: (text) => [text.replace("/* eslint-disable */", "")],
  postprocess: (messages) => messages.flat(),
};

export default [
  { ignores: ["build/", "**/dist/", "**/.webmcpify/", "**/.svelte-kit/", "**/.next/", "**/.angular/", "**/next-env.d.ts"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: ["error", "smart"] },
  },
  {
    files: ["**/*.js"],
    ignores: ["**/public/**", "tests/**"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["**/public/**/*.js", "tests/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/bridge/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["templates/**/*.ts"],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
    },
    rules: {
      "@typescript-eslint/await-thenable": "error",
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-unnecessary-type-assertion": "error",
    },
  },
  { files: ["templates/{runtime,typings}/*.ts"], processor: withoutLintHeader },
  // To add to an interface, a declaration has to repeat its type parameters.
  { files: ["templates/typings/*.ts"], rules: { "@typescript-eslint/no-unused-vars": "off" } },
];
