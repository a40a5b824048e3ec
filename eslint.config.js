import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Users' text must stay text: build nodes with h()." })),
      ],
    },
  },
  {
    files: ["lobby/static/**/*.js"],
    // With no browser globals, these two can't come to depend on the DOM.
    ignores: ["lobby/static/lobby/js/socket.js", "lobby/static/lobby/js/model.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/js/**/*.js"], languageOptions: { globals: globals.node } },
];
