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
    // With no browser globals, these can't come to depend on the DOM.
    ignores: ["**/net/connection.js", "**/state/room-model.js", "**/state/session.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["lobby/static/lobby/js/{lib,net,state,text}/*.js"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/(ui|pages)/", message: "Only ui/ and pages/ may depend on what draws the page." }] },
      ],
    },
  },
  { files: ["tests/js/**/*.js"], languageOptions: { globals: globals.node } },
];
