import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".venv/", "**/built/", "bindings/wasm/export/engine/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["{crates,bindings}/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["{bench,tests}/**/*.js", "*.js"], languageOptions: { globals: globals.node } },
];
