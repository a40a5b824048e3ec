/** Opens the dialog that a button names in `data-opens`, and closes one from its backdrop or a `data-closes` in it. */

import { byId } from "../lib/dom.js";

/** @param {(opener: Element) => void} beforeOpening */
export function initDialogs(beforeOpening) {
  /** @type {EventTarget | null} */
  let pressed = null;
  document.addEventListener("pointerdown", ({ target }) => (pressed = target));
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    // The dialog itself is the target of a click on its backdrop, but also of a drag that selects text and ends there.
    if (target instanceof HTMLDialogElement && target === pressed) target.close();
    target.closest("[data-closes]")?.closest("dialog")?.close();
    const opener = target.closest("[data-opens]");
    if (!opener) return;
    closeDialogs();
    beforeOpening(opener);
    const dialog = byId(opener.getAttribute("data-opens") ?? "", HTMLDialogElement);
    dialog.showModal();
    dialog.scrollTop = 0;
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
