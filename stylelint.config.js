// Holds the styles to the browsers of `browserslist` in package.json. To use something newer, write a fallback that
// looks right, put the newer rule under `@supports`, and disable the check for that rule with a comment.
const NEWER_FUNCTIONS = ["color-mix", "light-dark", "round", "mod", "rem"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        ignorePartialSupport: true,
        // A browser without these loses only a nicety.
        ignore: ["css-overscroll-behavior", "css-resize", "css-touch-action"],
      },
    ],
    // The plugin doesn't detect the newer functions, units and selectors here, for which an older browser drops a rule.
    "function-disallowed-list": [...NEWER_FUNCTIONS, "hsl", "rgb"],
    "unit-disallowed-list": ["lh", "rlh"],
    "selector-pseudo-class-disallowed-list": ["modal", "popover-open", "user-invalid", "user-valid"],
    // Colours belong in shared/colours.css, and sizes of screen in shared/breakpoints.css.
    "color-no-hex": true,
    "color-named": "never",
    "media-feature-name-disallowed-list": [/width|height|orientation/],
    // Logical properties follow the language's direction.
    "property-disallowed-list": [/(^|-)(left|right)(-|$)/],
    "declaration-property-value-disallowed-list": { "/^(text-align|float)$/": ["left", "right"] },
  },
  overrides: [
    { files: ["**/shared/colours.css"], rules: { "color-no-hex": null, "function-disallowed-list": NEWER_FUNCTIONS } },
  ],
};
