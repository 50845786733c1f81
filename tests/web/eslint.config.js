// `.ci/run javascript` runs this from the project's root.

import js from "@eslint/js";
import globals from "globals";

/** The files that are neither linted nor type-checked. Do not add to them. */
const UNCHECKED = [
  "benches/browser.mjs",
  "src/gl/backend/webgl/functions.js",
  "src/hosts/web/page/{browser,comparison,lecture,main,screens}.js",
  "tests/web/{browsers,figures.test,page.test,stand-ins}.js",
];

export default [
  { ignores: ["target/", ...UNCHECKED] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/hosts/web/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["src/hosts/web/own/worker/**"], languageOptions: { globals: globals.worker } },
  {
    // A path is a plain script, whose functions cuberace calls.
    files: ["src/results/starts/page/**", "docs/assignment/**"],
    languageOptions: { sourceType: "script", globals: globals.worker },
    rules: { "no-unused-vars": ["error", { vars: "local" }], "prefer-const": "off" },
  },
  // The empty starting point has only the outline of its functions.
  { files: ["src/results/starts/page/empty.js"], rules: { "no-unused-vars": "off" } },
  // A test runs in Node, and sends some of its functions to the browser.
  { ignores: ["src/**", "docs/assignment/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
