/**
 * Gets an entrant into a tournament, and back into it. As in a room, only a tap enters, except for a lesson's pupil.
 * After a reload the page sends `Rejoin`, which only finds out why they are out.
 *
 * @import {Way} from "../people/door.js"
 */

import { HOLD_ENDED, holds, ownWay, remember, takeTappedWay, tappedSeat, vacate } from "../people/door.js";
import { _ } from "../shared/i18n.js";
import { goTo, tabSeat } from "../shared/storage.js";
import { TournamentPage } from "./page-state.js";
import { TOURNAMENT_EXITS, tournamentRefusal } from "./tournament-text.js";

export class EntrantEntry extends TournamentPage {
  #name = ownWay()?.seat ?? "";
  #leaving = false;
  #refusal;

  /** @param {{code: string, refusal: string, pupils: string[] | ""}} page For a lesson, its class's on this device. */
  constructor({ code, refusal, pupils }) {
    super();
    this.code = code;
    this.#refusal = refusal;
    holds.watch(() => remember(this));
    const own = ownWay();
    // A lesson's code leads a pupil straight in, unless a classmate who shares the device may have typed it.
    const isSure = own && pupils && pupils.includes(own.id) && (pupils.length === 1 || tappedSeat.get() === own.name);
    const [tab, tapped] = [tabSeat().get(), takeTappedWay()];
    if (tapped && !pupils) this.join(tapped);
    else if (tab?.code === code) this.resume(tab.token);
    else if (isSure) this.join(own);
    else this.#askWhoIsJoining(refusal);
  }

  /** @param {Way} way */
  async join(way) {
    if (way.elsewhere && !(await vacate(way))) this.#askWhoIsJoining(this.#refusal);
    else this.#join(way.seat ?? way.name, way.token);
  }

  /** @param {string} token */
  resume(token, whyOut = _("You are no longer in this tournament.")) {
    this.#join("", token, whyOut);
  }

  leave() {
    const { phase, school_class } = this.tournament.value ?? {};
    const question = school_class
      ? _("Leave the lesson? A game gives you no points unless you are back before it ends.")
      : _("Leave the tournament? A game gives you no points unless you are back before it ends.");
    if (phase !== "finished" && !confirm(question)) return;
    this.#leaving = true;
    if (this.session?.connection.status.state === "live") this.send("LeaveLobby");
    else goTo("/");
  }

  /**
   * @param {string} nickname
   * @param {string} token
   * @param {string} [whyOut] Given when resuming: what to say if they turn out not to be in.
   */
  #join(nickname, token, whyOut) {
    const resuming = Boolean(whyOut);
    const { code } = this;
    let remembered = false;
    this.enter(
      { code, nickname, token, entryCommand: resuming ? { Rejoin: code } : { JoinLobby: code } },
      {
        onToken: (token) => tabSeat().set({ token, code }),
        onTournament: ({ you }) => {
          if (!remembered) remember(this, { name: nickname });
          [remembered, this.#name] = [true, you ?? ""];
        },
        onClosed: (closeCode) => closeCode === HOLD_ENDED && remember(this),
        onRefused: (why) => {
          tabSeat().set(null);
          if (why === "room_not_found") this.showGone(resuming ? TOURNAMENT_EXITS.unknown : tournamentRefusal(why));
          else if (why === "banned") this.showGone(tournamentRefusal(why), { canRetry: true });
          else if (why === "not_in_room" && this.#name && whyOut) this.#offerToJoinAgain(whyOut);
          else this.#askWhoIsJoining(resuming ? this.#refusal : why);
        },
        onGone: (why) => {
          tabSeat().set(null);
          if (this.#leaving) goTo("/");
          else if (why === "unknown") this.resume(token);
          // Only the server can tell a ban from a removal.
          else if (why === "kicked") this.resume(token, TOURNAMENT_EXITS.kicked);
          else if (why === "left") this.#offerToJoinAgain(TOURNAMENT_EXITS[why]);
          else this.showGone(TOURNAMENT_EXITS[why]);
        },
      },
    );
  }

  /** @param {string} why Why a newcomer was, or would be, refused. Empty if there is no reason. */
  #askWhoIsJoining(why) {
    const shut =
      why === "tournament_over" ? "for_good" : ["room_locked", "tournament_full"].includes(why) ? "for_now" : undefined;
    this.screen.value = {
      name: "join-screen",
      problem: why && tournamentRefusal(why),
      shut,
      ifBanned: tournamentRefusal("banned"),
    };
  }

  /** @param {string} words */
  #offerToJoinAgain(words) {
    const name = this.#name;
    const run = () => this.#join(ownWay()?.realName ? "" : name, this.session?.token ?? "");
    this.showGone(words, { wayBack: { label: _("Join again as {name}", { name }), run } });
  }
}
