/**
 * How a game ended, and the proof that its deck was never changed.
 *
 * @import {Game, Result, Room} from "./protocol.js"
 */

import { rankRow } from "./cards.js";
import { byId, draw, h, icon } from "./dom.js";
import { _ } from "./i18n.js";
import { avatar, seatOf } from "./people.js";
import { bookCount } from "./seats.js";
import { ENDINGS, verdict } from "./story.js";

/**
 * @param {Room} room
 * @param {Game} game
 * @param {Result} result
 */
export function drawResult(room, game, result) {
  const won = (/** @type {string} */ name) => result.winners.includes(name);
  const standings = [...game.players]
    .sort((a, b) => Number(won(b.name)) - Number(won(a.name)) || b.books.length - a.books.length)
    .map(({ name, books }) =>
      h(
        "li.member",
        { "data-key": name, "data-winner": won(name) },
        avatar(seatOf(room, name)),
        h("span.about", {}, h("bdi.name", {}, name), rankRow(books, room.settings)),
        result.leavers.includes(name) && h("span.tag", {}, _("Left")),
        h("b.score", {}, won(name) && icon("trophy"), bookCount(books.length)),
      ),
    );
  draw(
    byId("winners"),
    result.winners.map((name) => avatar(seatOf(room, name))),
  );
  byId("verdict").textContent = verdict(result.winners, room.you);
  byId("ending").textContent = ENDINGS[result.reason];
  draw(byId("standings"), standings);
  byId("replay", HTMLAnchorElement).href = `/g/${result.replay}`;
}

/** @param {Game} game */
export function drawSeal({ seal, result }) {
  byId("seal-start").textContent = seal.slice(0, 8);
  byId("seal").textContent = seal;
  byId("unsealed").hidden = !result;
  byId("salt").textContent = result?.salt ?? "";
  byId("deck").textContent = result?.deck ?? "";
}
