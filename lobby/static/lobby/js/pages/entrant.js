/**
 * An entrant's page: asks for a name, and then follows them from table to table.
 *
 * As in a room, only a tap enters. After a reload the page sends `Rejoin`, which only finds out why they are out.
 *
 * @import {Tournament} from "../net/protocol.js"
 * @import {Account} from "../state/account.js"
 */

import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { account, heldSeat, lastLogin } from "../state/account.js";
import { rememberToken } from "../state/guest-stats.js";
import { isAccountToken } from "../state/session.js";
import * as storage from "../state/storage.js";
import { TOURNAMENT_EXITS, tournamentRefusal } from "../text/tournament-text.js";
import { drawEntrantScreen, ownRow } from "../ui/tournament-entrant.js";
import { seatButton, showGone, showJoinScreen } from "./join-screen.js";
import { TournamentPage } from "./tournament-page.js";

const LOGGED_OUT = 4006;
const { code = "", refusal = "" } = document.body.dataset;
let token = "";
let name = "";
let resuming = false;
let leaving = false;

const page = new TournamentPage({
  draw(tournament) {
    saveSeat(tournament);
    drawEntrantScreen(tournament);
  },
  onToken(given) {
    token = given;
    storage.tabSeat().set({ token, code });
  },
  onRefused(why) {
    release(why !== "room_not_found");
    if (why === "room_not_found") showGone(resuming ? TOURNAMENT_EXITS.unknown : tournamentRefusal(why));
    else if (why === "banned") showGone(tournamentRefusal(why), { canRetry: true });
    else if (why === "not_in_room" && name) offerToJoinAgain(_("You are no longer in this tournament."));
    else askWhoIsJoining(resuming ? refusal : why);
  },
  onGone(why) {
    release(["left", "kicked", "unknown"].includes(why));
    if (leaving) storage.goTo("/");
    else if (why === "unknown") resume(token);
    else if (why === "kicked" || why === "left") offerToJoinAgain(TOURNAMENT_EXITS[why]);
    else showGone(TOURNAMENT_EXITS[why]);
  },
});

/**
 * @param {string} nickname
 * @param {string | null} token
 */
function join(nickname, token) {
  resuming = false;
  page.enter({ code, nickname, token, entryCommand: { JoinLobby: code } });
}

/** @param {string} token */
function resume(token) {
  resuming = true;
  name ||= storage.savedSeats().find((seat) => seat.token === token)?.name ?? "";
  page.enter({ code, nickname: name, token, entryCommand: { Rejoin: code } });
}

/** @param {Account} account */
function joinAsAccount(account) {
  const held = heldSeat(account);
  const question = _("You have a seat in room {code}. Give it up?", { code: held?.code.toUpperCase() ?? "" });
  if (held?.in_use && held.code !== code && !confirm(question)) return;
  join("", account.token);
}

/** @param {string} why Why a newcomer was, or would be, refused. Empty if there is no reason. */
function askWhoIsJoining(why) {
  showJoinScreen(code, "", {
    asReturningGuest: (seat) => join(seat.name, seat.token),
    asAccount: () => account && joinAsAccount(account),
    asNewGuest: (nickname) => join(nickname, null),
  });
  const shut = ["room_locked", "tournament_over", "tournament_full"].includes(why);
  byId("join-error").textContent = why && tournamentRefusal(why);
  byId("join-form").hidden = shut;
  byId("join-again").hidden = !shut || why === "tournament_over";
}

/** @param {string} words */
function offerToJoinAgain(words) {
  showGone(words, { button: seatButton(_("Join again as {name}", { name }), () => join(name, token)) });
}

/** @param {Tournament} tournament */
function saveSeat(tournament) {
  name = tournament.you ?? "";
  if (isAccountToken(token)) return;
  storage.saveSeat({ token, code, name, avatar: ownRow(tournament)?.avatar ?? "", left: false });
  rememberToken(token);
}

/** @param {boolean} remembered Whether the token is still worth coming back with. */
function release(remembered) {
  if (remembered) storage.updateSeat(token, { left: true });
  else storage.forgetSeats((seat) => seat.token === token);
  storage.tabSeat().set(null);
}

function leave() {
  const over = page.session?.tournament?.phase === "finished";
  if (!over && !confirm(_("Leave the tournament? A game that you leave gives you no points."))) return;
  leaving = true;
  if (page.session?.connection.status.state === "live") page.send("LeaveLobby");
  else storage.goTo("/");
}

function start() {
  const tab = storage.tabSeat().get();
  // The home page leaves a command when its link back to this tournament is tapped.
  const tapped = storage.pendingCommand.get();
  storage.pendingCommand.set(null);
  // The account may have logged in again since.
  const own = tab?.code === code && (isAccountToken(tab.token) ? (account?.token ?? tab.token) : tab.token);
  if (!own) askWhoIsJoining(refusal);
  else if (tapped && !isAccountToken(own))
    join(storage.savedSeats().find((seat) => seat.token === own)?.name ?? "", own);
  else resume(own);
}

byId("leave").textContent = byId("withdraw").textContent;
byId("leave").onclick = byId("withdraw").onclick = leave;
byId("table-result").append(byId("result"));
// The server closes a login's sockets too, but this tab may be offline.
lastLogin.watch(
  () => isAccountToken(token) && lastLogin.get().id !== account?.id && page.session?.connection.end(LOGGED_OUT),
);
start();
