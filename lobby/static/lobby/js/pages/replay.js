/**
 * The replay page: steps or plays through a finished game.
 *
 * @import {Playback} from "../state/replay-steps.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, list, ngettext } from "../lib/i18n.js";
import { hasPond } from "../state/room-model.js";
import { unpack } from "../state/replay-steps.js";
import { bookCount, cardCount, winnerText } from "../text/event-text.js";
import { HAND_SIDE, asksForCards, rankName } from "../text/rank-names.js";
import { asRoom, askIn, hasStandIn, missedCatchText, moveText, positionText, reviewText } from "../text/replay-text.js";
import { byRank, cardBack, cardStack, rankRow } from "../ui/cards.js";
import { LEVELS, tag } from "../ui/player-badges.js";
import { scoreChart } from "../ui/score-chart.js";
import { nameLabel, withNames } from "../ui/untranslated.js";

const STEP_MS = 2500;
const EVERYONE = -1;

/** @type {Playback} */
const game = JSON.parse(byId("playback").textContent ?? "");
game.steps = unpack(
  JSON.parse(byId("steps").textContent ?? ""),
  game.players.map(({ name }) => name),
);
const last = game.steps.length - 1;
const slider = byId("position", HTMLInputElement);
const viewpoint = byId("viewpoint", HTMLSelectElement);
const scores = game.players.map((player, seat) => game.steps.map(({ books }) => books[seat].length));
let timer = 0;

/** @param {string} sentence */
function marked(sentence) {
  return withNames(sentence, asRoom(game));
}

/** @param {number} number The step to show, which is the number of asks made so far. */
function show(number) {
  const at = Math.max(0, Math.min(last, number));
  if (at === last) stop();
  slider.valueAsNumber = at;
  slider.ariaValueText = positionText(game, at);
  byId("play").textContent = timer ? _("Pause") : _("Play");
  const pond = ngettext("{count} card in the pond", "{count} cards in the pond", game.steps[at].pond);
  const remark = reviewText(game, at);
  draw(
    byId("caption"),
    h("p.quiet", {}, positionText(game, at), hasPond(asRoom(game).game) && ` · ${pond}`),
    h("p.move-text", {}, marked(moveText(game, at))),
    remark && h(game.steps[at].reason ? "p.reason" : "p.warning", {}, h("span", {}, marked(remark))),
  );
  draw(
    byId("hands"),
    game.players.map((player, seat) => hand(seat, at)),
  );
  draw(byId("chart"), scoreChart(scores, at));
}

/**
 * @param {number} seat
 * @param {number} at
 */
function hand(seat, at) {
  const { name, level, left } = game.players[seat];
  const [cards, books] = [game.steps[at].hands[seat], game.steps[at].books[seat]];
  const ask = askIn(game.steps[at]);
  const faceUp = [EVERYONE, seat].includes(Number(viewpoint.value));
  const groups = byRank(cards).map(([rank, group]) =>
    h(
      "span.group",
      { "data-key": rank, "data-wanted": name === ask?.asker && rank === ask.rank[0], "--count": group.length },
      cardStack(group, game.deck),
      group.length > 1 && h("span.times", { "aria-hidden": "true" }, `×${group.length}`),
      h("span.visually-hidden", {}, marked(groupText(rank, group))),
    ),
  );
  const backs = [
    h("span.visually-hidden", {}, cardCount(cards.length)),
    ...cards.map(() => h("span.hidden-card", {}, cardBack())),
  ];
  const laid = list(books.map((rank) => rankName(rank, game.deck, HAND_SIDE)));
  return h(
    "li",
    { "data-colour": seat, "data-role": name === ask?.asker ? "asker" : name === ask?.target && "target" },
    h(
      "div.who",
      {},
      h("span.swatch"),
      nameLabel(name),
      level && tag(["bot", LEVELS[level]]),
      hasStandIn(game, seat, at) && tag(["bot", _("Computer standing in")]),
      left && at === last && leftTag(),
    ),
    h(
      "div.laid",
      {},
      rankRow(books, game.deck),
      h("b", {}, bookCount(books.length)),
      h("span.visually-hidden", {}, marked(laid)),
    ),
    h("div.held", {}, faceUp ? groups : backs),
  );
}

/**
 * @param {string} rank
 * @param {string[]} cards
 */
function groupText(rank, cards) {
  const name = (/** @type {string} */ wanted) => rankName(wanted, game.deck, HAND_SIDE);
  return asksForCards(game.deck) ? `${list(cards.map(name))}.` : `${name(rank)}: ${cards.length}.`;
}

function leftTag() {
  return h("span.tag", {}, _("Left"));
}

function stop() {
  clearInterval(timer);
  timer = 0;
}

/** @param {number} number */
function goTo(number) {
  stop();
  show(number);
}

function playOrPause() {
  if (timer) return goTo(slider.valueAsNumber);
  if (byId("hands").getBoundingClientRect().bottom > innerHeight) byId("player").scrollIntoView();
  timer = setInterval(() => show(slider.valueAsNumber + 1), STEP_MS);
  show(slider.valueAsNumber === last ? 0 : slider.valueAsNumber + 1);
}

function drawMissed() {
  const rows = game.steps.flatMap(({ missed }, at) => {
    const jump = () => {
      goTo(at);
      scrollTo(0, 0);
      slider.focus();
    };
    if (!missed?.length) return [];
    return [h("li", {}, h("button.link", { onclick: jump }, h("span", {}, marked(missedCatchText(game, at)))))];
  });
  draw(byId("missed"), rows.length ? rows : h("li.quiet", {}, _("Nobody missed one.")));
}

const played = byId("played", HTMLTimeElement);
const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "long", timeStyle: "short" });
played.textContent = when.format(new Date(played.dateTime));
const winners = game.players.filter(({ won }) => won).map(({ name }) => name);
draw(byId("verdict"), marked(winnerText(winners, "")));
draw(
  viewpoint,
  h("option", { value: EVERYONE }, _("All cards face up")),
  game.players.map(({ name }, seat) => h("option", { value: seat, translate: "no" }, _("As {name} saw it", { name }))),
);
draw(
  byId("legend"),
  game.players.map(({ name, left }, seat) =>
    h(
      "li",
      { "data-colour": seat },
      h("span.swatch"),
      nameLabel(name),
      h("span", {}, scores[seat][last]),
      left && leftTag(),
    ),
  ),
);
drawMissed();
slider.max = String(last);
slider.oninput = () => goTo(slider.valueAsNumber);
viewpoint.onchange = () => show(slider.valueAsNumber);
byId("back").onclick = () => goTo(slider.valueAsNumber - 1);
byId("forward").onclick = () => goTo(slider.valueAsNumber + 1);
byId("play").onclick = playOrPause;
show(0);
