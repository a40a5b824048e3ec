/**
 * The whole tournament, as the organiser's page and the big screen both show it. The stylesheet picks the parts that
 * belong to each stage.
 *
 * @import {Standing, TableStatus, Tournament} from "../net/protocol.js"
 *
 * @typedef {object} Actions What the organiser's taps do.
 * @property {(table: string) => void} watch
 * @property {(entrant: Standing) => void} manage
 */

import { drawInvitation } from "./invite-links.js";
import { drawEntrants, drawPodium } from "./tournament-standings.js";
import { drawTables } from "./tournament-tables.js";

/**
 * @param {Tournament} tournament
 * @param {TableStatus[]} tables
 * @param {Actions | null} actions Null on the big screen, which can't be scrolled either, and so shows only what fits.
 */
export function drawBoard(tournament, tables, actions) {
  drawInvitation(tournament.code);
  drawTables(tournament, tables, actions?.watch);
  drawPodium(tournament);
  drawEntrants(tournament, { manage: actions?.manage, mustFit: !actions });
}
