/** A link to pass on: its QR code, its address, and buttons to copy and share it. */

import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showNotice } from "./notices.js";

/** @typedef {{url: string, qr: string, loopback: boolean}} Link */

/** @param {Link} link */
export function linkParts({ url, qr, loopback }) {
  const address = h("p.address", { translate: "no" }, url);
  const advice = _(
    "This link works on this computer only. For phones to join, start the server with “gofish --lan” or “make lan”.",
  );
  const share = "share" in navigator && !loopback;
  return [
    loopback ? h("p.warning", {}, icon("warning"), advice) : h("img.qr", { src: qr, alt: _("QR code of the link") }),
    address,
    h(
      "div.buttons",
      {},
      h("button.plain", { onclick: () => copy(address) }, icon("copy"), _("Copy link")),
      share && h("button.plain", { onclick: () => navigator.share({ url }).catch(() => {}) }, _("Share")),
    ),
  ];
}

/**
 * Copies by selecting the text, because `navigator.clipboard` doesn't exist on a plain-HTTP home network.
 *
 * @param {HTMLElement} address
 */
function copy(address) {
  getSelection()?.selectAllChildren(address);
  showNotice(document.execCommand("copy") ? _("Link copied.") : _("The link is selected. Copy it from there."));
}
