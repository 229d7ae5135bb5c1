import { createRequire } from "node:module";

// make installs the tools there, and not beside the sources.
const require = createRequire(new URL("../../.tools/npm/", import.meta.url));
const js = require("@eslint/js");
const globals = require("globals");

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Go: "readonly", csp4sdg: "readonly" } },
    rules: { curly: "error", eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", { property: "innerHTML" }] },
  },
];
