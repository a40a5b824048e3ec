/**
 * The links and QR codes for other devices: the invitation to the room, and the handover that moves a seat.
 *
 * @import {Room} from "../net/protocol.js"
 * @import {Link} from "./share-link.js"
 */

import { byId, draw } from "../lib/dom.js";
import { PREFIX } from "../lib/url-prefix.js";
import { countdown, msUntil } from "./countdown.js";
import { linkParts } from "./share-link.js";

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
