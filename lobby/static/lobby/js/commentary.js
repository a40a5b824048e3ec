/**
 * Tells what is happening: in the caption, to screen readers, and in passing notices.
 *
 * @import {Beat} from "./director.js"
 * @import {Model, Step} from "./model.js"
 * @import {Room, RoomEvent} from "./protocol.js"
 */

import { cardFace } from "./cards.js";
import { beatsOf } from "./director.js";
import { byId, draw, h, icon } from "./dom.js";
import { _ } from "./i18n.js";
import { avatar, seatOf } from "./people.js";
import { speak } from "./sound.js";
import { handHistory, question, reply, ruleAtWork, secret, sentence } from "./story.js";

const MAX_ANNOUNCEMENTS = 20;
const MAX_MISSED_LINES = 8;
const NOTICE_MS = 4000;
/** The rest show plainly enough on the screen by themselves. */
const WORTH_A_NOTICE = new Set(["joined", "left", "lapsed", "leads", "helper"]);

/** @type {Beat[]} The move in the caption, as far as it has been shown. */
let move = [];
/** For one game, the event at which each house rule was explained. */
let explained = { seal: "", at: /** @type {Map<string, number>} */ (new Map()) };

/**
 * @param {Beat} beat
 * @param {Room} room
 */
export function caption(beat, room) {
  move = ["ask", "deal", "last_round"].includes(beat.kind) ? [beat] : [...move, beat];
  const [first, ...rest] = move.map((each) => wordsOf(each, room));
  const answered = move.filter(({ kind }) => kind !== "ask");
  const rule = answered
    .map(({ event }) => newRule(event, room))
    .filter(Boolean)
    .join(" ");
  const { event } = move[0];
  const ask = event.type === "asked" && [
    avatar(seatOf(room, event.asker)),
    cardFace(event.rank, room.settings),
    avatar(seatOf(room, event.target)),
  ];
  draw(
    byId("caption"),
    ask && h("span.ask-picture", {}, ask),
    h("p", {}, h("strong", {}, first), " ", h("span", {}, rest.join(" ")), rule && h("em.rule", {}, rule)),
  );
}

/**
 * Tell a scene to those who are listening, as one announcement.
 *
 * @param {RoomEvent[]} events
 * @param {Room} room
 */
export function tell(events, room) {
  const others = (/** @type {RoomEvent} */ event) => !("name" in event) || event.name !== room.you;
  const play = events.filter((event) => beatsOf(event).length || event.type === "ended");
  const news = events.filter((event) => event.type !== "said" && (play.includes(event) || others(event)));
  const turn = play.length && room.game?.active === room.you ? [_("Your turn!")] : [];
  announce([...news.flatMap((event) => [sentence(event, room), secret(event, room), newRule(event, room)]), ...turn]);
  speak([...play.map((event) => sentence(event, room)), ...turn].join(" "));
  // In a waiting room the list of seats says all this.
  const noticed = events.findLast(
    (event) => WORTH_A_NOTICE.has(event.type) && (others(event) || event.type === "leads"),
  );
  if (noticed && room.phase === "playing" && !play.length) notice(sentence(noticed, room));
}

/**
 * Bring a returning viewer up to date, without replaying what they missed.
 *
 * @param {RoomEvent[]} events
 * @param {NonNullable<Step["absence"]>} absence
 * @param {Room} room
 */
export function recap(events, { missed, gap }, room) {
  const lastMove = events.findLastIndex((event) => event.type === "asked" || event.type === "started");
  if (lastMove >= 0) for (const beat of events.slice(lastMove).flatMap(beatsOf)) caption(beat, room);
  const newHost = missed
    .filter((event) => event.type === "leads")
    .slice(-1)
    .map((event) => sentence(event, room));
  if (room.phase !== "playing" || !seatOf(room, room.you)) {
    for (const line of newHost) notice(line);
    return announce(newHost);
  }
  const lines = handHistory(missed, room);
  const partial = gap || lines.length > MAX_MISSED_LINES;
  const told = [
    ...newHost,
    ...(partial ? [_("A lot happened. Here is the end of it.")] : []),
    ...lines.slice(-MAX_MISSED_LINES),
  ];
  if (told.length) showMissed(told);
  announce([
    ...(told.length ? [_("While you were away")] : []),
    ...told,
    room.game?.active === room.you ? _("Your turn!") : "",
  ]);
}

/** @param {string[]} lines What happened while the viewer was away. */
export function showMissed(lines) {
  draw(
    byId("missed-lines"),
    lines.map((line) => h("li", {}, line)),
  );
  byId("missed").hidden = false;
}

/**
 * @param {Model["round"]} round
 * @param {Room} room
 */
export function drawRound(round, room) {
  const lines = round.map((ask) => {
    const outcome = h("b", { "data-caught": ask.caught > 0 }, reply(ask, room));
    return h(
      "li",
      { "data-key": ask.seq },
      avatar(seatOf(room, ask.asker)),
      h("span", {}, question(ask, room), " ", outcome),
    );
  });
  draw(byId("round"), lines.length ? lines.reverse() : h("li.quiet", {}, _("Nobody has asked yet.")));
}

/** @param {string[]} sentences */
export function announce(sentences) {
  const text = sentences.filter(Boolean).join(" ");
  if (!text) return;
  const log = byId("announcements");
  log.append(h("p", {}, text));
  if (log.children.length > MAX_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/**
 * @param {string} text
 * @param {boolean} [problem]
 */
export function notice(text, problem = false) {
  const toast = h(
    problem ? "p.notice.problem" : "p.notice",
    { role: problem && "alert" },
    problem && icon("warning"),
    text,
  );
  // An open dialog covers the page and silences it.
  (document.querySelector("dialog[open] .notices") ?? byId("notices")).replaceChildren(toast);
  setTimeout(() => toast.remove(), problem ? NOTICE_MS * 2 : NOTICE_MS);
}

/**
 * @param {Beat} beat
 * @param {Room} room
 */
function wordsOf({ kind, event }, room) {
  if (event.type !== "asked") return sentence(event, room);
  return kind === "ask" ? question(event, room) : reply(event, room);
}

/**
 * The rule at work in this event, the first time in a game that it is.
 *
 * @param {RoomEvent} event
 * @param {Room} room
 */
function newRule(event, { game }) {
  if (!game) return "";
  const rule = ruleAtWork(event, game.rules);
  // Running out of time is news every time.
  if (event.type === "asked" && event.automatic === "clock") return rule;
  if (explained.seal !== game.seal) explained = { seal: game.seal, at: new Map() };
  if (!explained.at.has(rule)) explained.at.set(rule, event.seq);
  return explained.at.get(rule) === event.seq ? rule : "";
}
