import js from "@eslint/js";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import typedParser from "@typescript-eslint/parser";
import escompat from "eslint-plugin-escompat";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";

import manifest from "./package.json" with { type: "json" };

const OLD_BROWSER_SCRIPT = "**/shared/old-browser.js";
const CLIENT = "lobby/static/**/*.{js,jsx}";
const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
/** tscompat doesn't look up the static methods of web APIs. */
const NEWER_STATIC_METHODS = { AbortSignal: ["any", "timeout"], Response: ["json"], URL: ["canParse", "parse"] };

export default [
  { ignores: [".venv/", "dist/", "**/built/", "**/vendor/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: "Users' text must stay text." },
        {
          selector: "CallExpression[callee.name=/^(_|ngettext)$/][arguments.0.type!='Literal']",
          message: "Only a literal can be collected for translation.",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Users' text must stay text: draw it with JSX." })),
        ...Object.entries(NEWER_STATIC_METHODS).flatMap(([object, properties]) =>
          properties.map((property) => ({ object, property, message: "It is newer than our oldest browsers." })),
        ),
      ],
    },
  },
  {
    files: [CLIENT],
    // With no browser globals, these can't come to depend on the DOM.
    ignores: ["**/net/connection.js", "**/room-model.js", "**/session.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // For the browsers of `browserslist` in package.json, escompat checks syntax and regular expressions. tscompat
    // checks built-ins and web APIs, and needs types to know whose method is being called.
    files: [CLIENT],
    ignores: [OLD_BROWSER_SCRIPT],
    plugins: { escompat, tscompat, "react-hooks": hooks },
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
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      ...escompat.configs.recommended.rules,
      "tscompat/tscompat": ["error", { browserslist: manifest.browserslist }],
    },
  },
  {
    files: [OLD_BROWSER_SCRIPT],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  { files: ["tests/js/**/*.js", "*.js"], languageOptions: { globals: globals.node } },
];
