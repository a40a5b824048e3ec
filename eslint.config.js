import js from "@eslint/js";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import typedParser from "@typescript-eslint/parser";
import escompat from "eslint-plugin-escompat";
import globals from "globals";

import manifest from "./package.json" with { type: "json" };

const OLD_BROWSER_SCRIPT = "**/pages/old-browser.js";
const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
/** tscompat doesn't look up the static methods of web APIs. */
const NEWER_STATIC_METHODS = { AbortSignal: ["any", "timeout"], Response: ["json"], URL: ["canParse", "parse"] };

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
        ...Object.entries(NEWER_STATIC_METHODS).flatMap(([object, properties]) =>
          properties.map((property) => ({ object, property, message: "It is newer than our oldest browsers." })),
        ),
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
    // For the browsers of `browserslist` in package.json, escompat checks syntax and regular expressions. tscompat
    // checks built-ins and web APIs, and needs types to know whose method is being called.
    files: ["lobby/static/**/*.js"],
    ignores: [OLD_BROWSER_SCRIPT],
    plugins: { escompat, tscompat },
    languageOptions: { parser: typedParser, parserOptions: { projectService: true } },
    settings: {
      polyfills: [
        // Used only where the browser has them.
        "Navigator.share",
        "Navigator.wakeLock",
        "WakeLock",
        // Every Safari has it, but tscompat misreads an entry that lists partial support too.
        "CanvasRenderingContext2D.font",
      ],
    },
    rules: {
      ...escompat.configs.recommended.rules,
      "tscompat/tscompat": ["error", { browserslist: manifest.browserslist }],
    },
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
  {
    files: [OLD_BROWSER_SCRIPT],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  { files: ["tests/js/**/*.js"], languageOptions: { globals: globals.node } },
];
