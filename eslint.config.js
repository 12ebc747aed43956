import js from "@eslint/js";
import globals from "globals";

/** Forbids the modules of one folder to import from the folders that build on it. */
const below = (folder, ...above) => ({
  files: [`frontend/static/frontend/${folder}/**`],
  rules: { "no-restricted-imports": ["error", { patterns: above.map((name) => `**/${name}/**`) }] },
});

export default [
  { ignores: [".*/", "build/", "dist/", "htmlcov/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["frontend/**"], languageOptions: { globals: globals.browser } },
  { files: ["frontend/static/frontend/offline/**"], languageOptions: { sourceType: "script", globals: { ...globals.serviceworker, SITE: "readonly" } } },
  below("lib", "board", "solver", "net", "pages"),
  below("board", "solver", "net", "pages"),
  below("solver", "net", "pages"),
  below("net", "pages"),
  { files: ["tests/**", "benchmarks/**"], languageOptions: { globals: globals.node } },
];
