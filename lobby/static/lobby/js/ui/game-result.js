/**
 * How a game ended.
 *
 * @import {Game, Result, Room} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { dealtName, hasPond, seatOf } from "../state/room-model.js";
import { stored } from "../state/storage.js";
import { RESTORED, bookCount, endingText, winnerText } from "../text/event-text.js";
import { entryFor, hasWords } from "../text/rank-names.js";
import { rankRow } from "./cards.js";
import { drawMissedWords } from "./missed-words.js";
import { avatar } from "./player-badges.js";
import { nameLabel, withNames } from "./untranslated.js";

/** The players' avatars at the deal, since someone may have gone by the result. Names aren't kept, as computers are shared. */
const savedAvatars = stored("sessionStorage", "line-up", {
  seal: "",
  animals: /** @type {{avatar: string, colour?: number}[]} */ ([]),
});

/**
 * The seat of someone who played, unless the viewer is a newcomer who has taken their name.
 *
 * @param {Room} room
 * @param {string} name
 */
function playerSeat(room, name) {
  return name === room.you && !dealtName(room) ? undefined : seatOf(room, name);
}

/** @param {Room} room */
export function rememberAvatars(room) {
  const { game } = room;
  if (!game || game.seal === savedAvatars.get().seal) return;
  const seats = game.players.map(({ name }) => playerSeat(room, name));
  savedAvatars.set({
    seal: game.seal,
    animals: seats.map((seat) => ({ avatar: seat?.avatar ?? "", colour: seat?.colour })),
  });
}

/**
 * @param {Room} room
 * @param {Game} game
 * @param {Result} result
 */
export function drawResult(room, game, result) {
  const { animals } = savedAvatars.get();
  const animal = (/** @type {string} */ name) =>
    avatar(animals[game.players.findIndex((player) => player.name === name)]);
  const won = (/** @type {string} */ name) => result.winners.includes(name);
  const standings = [...game.players]
    .sort((a, b) => Number(won(b.name)) - Number(won(a.name)) || b.books.length - a.books.length)
    .map(({ name, books }) =>
      h(
        "li.member",
        { "data-key": name, "data-winner": won(name) },
        animal(name),
        h("span.about", {}, nameLabel(name), !hasWords(game) && rankRow(books, game)),
        result.leavers.includes(name) && h("span.tag", {}, _("Left")),
        h("b.score", {}, won(name) && icon("trophy"), bookCount(books.length)),
        hasWords(game) && rankRow(books, game),
      ),
    );
  draw(byId("winners"), result.winners.map(animal));
  draw(byId("verdict"), withNames(winnerText(result.winners, dealtName(room)), room));
  const ending = endingText(result.reason, hasPond(game));
  byId("ending").textContent = game.restored ? `${ending} ${RESTORED}` : ending;
  // An entrant's own screen lists the words of the whole tournament.
  const languages = game.word_deck?.languages ?? [];
  const missed = room.tournament ? [] : game.missed.map((rank) => ({ entry: entryFor(rank, game) ?? [], languages }));
  drawMissedWords(byId("missed-words"), missed);
  draw(byId("standings"), standings);
  byId("replay").hidden = !result.replay;
  byId("replay", HTMLAnchorElement).href = `${PREFIX}/g/${result.replay}`;
}
