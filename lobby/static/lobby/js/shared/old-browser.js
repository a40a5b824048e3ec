/**
 * Shows a message in a browser older than those of `browserslist` in package.json, and hides the page if its scripts
 * can't run there. This is an ES5 script, not a module, so that any browser can parse it.
 */

(function () {
  // Each oldest browser is the first of its make to have all four of these.
  var scriptsRun = "findLast" in [] && "HTMLDialogElement" in window;
  if (scriptsRun && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh")) return;

  var message = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
  message.removeAttribute("hidden");
  if (!scriptsRun) message.className += " fatal";
})();
