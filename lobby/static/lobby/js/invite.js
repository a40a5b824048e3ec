/**
 * Links for other devices: the room's invite, and the one that moves a seat.
 *
 * @import {Room} from "./protocol.js"
 */

import { notice } from "./commentary.js";
import { countdown } from "./countdown.js";
import { byId, draw, h, icon } from "./dom.js";
import { _ } from "./i18n.js";
import { PREFIX } from "./site.js";

/** @typedef {{url: string, qr: string, loopback: boolean}} Link */

/** @type {Record<string, string | undefined>} For each kind of link, what the one on show was made from. */
const shown = {};

/** @param {Room} room */
export function drawLinks({ code, handover }) {
  for (const element of document.querySelectorAll("[data-room-code]")) element.textContent = code.toUpperCase();
  const bigScreen = `${PREFIX}/r/${code}/tv`;
  for (const link of document.querySelectorAll("[data-big-screen-link]")) link.setAttribute("href", bigScreen);
  fill("invite", code, {});
  // The laptop that runs the server has another address on each network that it joins, and its own socket stays open.
  window.ononline = () => {
    shown.invite = undefined;
    fill("invite", code, {});
  };
  if (handover) fill("handover", code, { secret: handover.secret });
  for (const place of document.querySelectorAll('[data-link="handover"]')) place.toggleAttribute("hidden", !handover);
  draw(byId("handover-time"), handover && countdown(handover.until));
}

/**
 * @param {string} kind
 * @param {string} code
 * @param {Record<string, string>} fields
 */
async function fill(kind, code, fields) {
  const body = new URLSearchParams(fields);
  const source = `${code} ${body}`;
  if (shown[kind] === source) return;
  shown[kind] = source;
  const places = document.querySelectorAll(`[data-link="${kind}"]`);
  for (const place of places) draw(place);
  try {
    /** @type {Link} */
    const link = await (await fetch(`${PREFIX}/r/${code}/link`, { method: "POST", body })).json();
    if (shown[kind] === source) for (const place of places) draw(place, linkParts(link));
  } catch {
    // The next Update, which a reconnection always brings, tries again.
    shown[kind] = undefined;
  }
}

/** @param {Link} link */
function linkParts({ url, qr, loopback }) {
  const address = h("p.address", {}, url);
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
 * By selection, because `navigator.clipboard` doesn't exist on a plain-HTTP home network.
 *
 * @param {HTMLElement} address
 */
function copy(address) {
  getSelection()?.selectAllChildren(address);
  notice(document.execCommand("copy") ? _("Link copied.") : _("The link is selected. Copy it from there."));
}
