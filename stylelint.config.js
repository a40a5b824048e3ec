// Holds the styles to the browsers of `browserslist` in package.json. To use something newer, write a fallback that
// looks right, put the newer rule under `@supports`, and disable the check for that rule with a comment.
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
    // The plugin doesn't detect these, and an older browser drops the whole declaration or rule that has one.
    "function-disallowed-list": ["color-mix", "light-dark", "round", "mod", "rem"],
    "unit-disallowed-list": ["lh", "rlh"],
    "selector-pseudo-class-disallowed-list": ["modal", "popover-open", "user-invalid", "user-valid"],
  },
};
