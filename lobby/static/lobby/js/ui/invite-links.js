/**
 * The links and QR codes for other devices: the invitation to the room, and the handover that moves a seat.
 *
 * @import {Room} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { showNotice } from "./announcements.js";
import { countdown, msUntil } from "./countdown.js";

/** @typedef {{url: string, qr: string, loopback: boolean}} Link */

/** @type {Record<string, string | undefined>} For each kind of link, the request that made the one displayed. */
const shown = {};
let expiry = 0;

/** @param {Room} room */
export function drawLinks(room) {
  const { code, screen_key: key, settings } = room;
  const bigScreen = `${PREFIX}/r/${code}/tv${key ? `#key=${key}` : ""}`;
  for (const link of document.querySelectorAll("[data-big-screen-link]")) {
    link.setAttribute("href", bigScreen);
    // Only the host has the key that lets a big screen into a locked room.
    link.toggleAttribute("hidden", settings.locked && !key);
  }
  drawInvitation(code);
  drawHandover(room);
}

/** @param {string} code A room's or a tournament's. */
export function drawInvitation(code) {
  for (const element of document.querySelectorAll("[data-room-code]")) draw(element, code.toUpperCase());
  drawLink("invite", code, {});
  // If the server runs on this computer, joining another network changes its address without closing our socket.
  window.ononline = () => {
    shown.invite = undefined;
    drawLink("invite", code, {});
  };
}

/** @param {Room} room */
function drawHandover(room) {
  const { code } = room;
  const msLeft = room.handover ? msUntil(room.handover.until) : 0;
  const handover = msLeft > 0 ? room.handover : null;
  clearTimeout(expiry);
  if (handover) expiry = window.setTimeout(() => drawHandover(room), msLeft);
  byId("handover-expired").hidden = Boolean(handover) || !room.handover;
  byId("handover-advice").hidden = !handover;
  if (handover) drawLink("handover", code, { secret: handover.secret });
  for (const place of document.querySelectorAll('[data-link="handover"]')) place.toggleAttribute("hidden", !handover);
  draw(byId("handover-time"), handover && countdown(handover.until));
}

/**
 * @param {string} kind
 * @param {string} code
 * @param {Record<string, string>} fields
 */
export async function drawLink(kind, code, fields) {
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
