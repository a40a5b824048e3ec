/**
 * Gets an entrant into a tournament, and back into it. As in a room, only a tap enters. After a reload the page sends
 * `Rejoin`, which only finds out why they are out.
 *
 * @import {CommandBody, Tournament} from "../net/protocol.js"
 * @import {OwnSeat} from "../shared/storage.js"
 */

import { account, heldSeat, lastLogin } from "../people/account.js";
import { rememberToken } from "../people/guest-stats.js";
import { isAccountToken } from "../room/session.js";
import { _ } from "../shared/i18n.js";
import * as storage from "../shared/storage.js";
import { TournamentPage } from "./page-state.js";
import { TOURNAMENT_EXITS, tournamentRefusal } from "./tournament-text.js";

const LOGGED_OUT = 4006;

export class EntrantEntry extends TournamentPage {
  #token = "";
  #name = "";
  #leaving = false;
  #refusal;

  /** @param {{code: string, refusal: string}} page */
  constructor({ code, refusal }) {
    super();
    this.code = code;
    this.#refusal = refusal;
    // The server closes a login's sockets too, but this tab may be offline.
    lastLogin.watch(
      () =>
        isAccountToken(this.#token) && lastLogin.get().id !== account?.id && this.session?.connection.end(LOGGED_OUT),
    );
    // The home page leaves a command when its link back to this tournament is tapped.
    const [tab, tapped] = [storage.tabSeat().get(), storage.pendingCommand.get()];
    storage.pendingCommand.set(null);
    // The account may have logged in again since.
    const token = tab?.code === code && (isAccountToken(tab.token) ? (account?.token ?? tab.token) : tab.token);
    this.#name = storage.savedSeats().find((seat) => seat.token === token)?.name ?? "";
    if (!token) this.#askWhoIsJoining(refusal);
    else this.#join(this.#name, token, !tapped || isAccountToken(token));
  }

  /** @param {Pick<OwnSeat, "name" | "token">} seat */
  asReturningGuest({ name, token }) {
    this.#join(name, token);
  }

  asAccount() {
    const held = heldSeat(account);
    const question = _("You have a seat in room {code}. Give it up?", { code: held?.code.toUpperCase() ?? "" });
    if (account && (!held?.in_use || held.code === this.code || confirm(question))) this.#join("", account.token);
  }

  /** @param {string} nickname */
  asNewGuest(nickname) {
    this.#join(nickname, null);
  }

  leave() {
    const over = this.tournament.value?.phase === "finished";
    if (!over && !confirm(_("Leave the tournament? A game gives you no points unless you are back before it ends.")))
      return;
    this.#leaving = true;
    if (this.session?.connection.status.state === "live") this.send("LeaveLobby");
    else storage.goTo("/");
  }

  /**
   * @param {string} nickname
   * @param {string | null} token
   */
  #join(nickname, token, resuming = false) {
    const { code } = this;
    this.enter(
      { code, nickname, token, entryCommand: resuming ? { Rejoin: code } : { JoinLobby: code } },
      {
        onToken: (token) => storage.tabSeat().set({ token: (this.#token = token), code }),
        onTournament: (tournament) => this.#save(tournament),
        onRefused: (why) => {
          this.#release(why !== "room_not_found");
          if (why === "room_not_found") this.showGone(resuming ? TOURNAMENT_EXITS.unknown : tournamentRefusal(why));
          else if (why === "banned") this.showGone(tournamentRefusal(why), { canRetry: true });
          else if (why === "not_in_room" && this.#name)
            this.#offerToJoinAgain(_("You are no longer in this tournament."));
          else this.#askWhoIsJoining(resuming ? this.#refusal : why);
        },
        onGone: (why) => {
          this.#release(["left", "kicked", "unknown"].includes(why));
          if (this.#leaving) storage.goTo("/");
          else if (why === "unknown") this.#join(this.#name, this.#token, true);
          else if (why === "kicked" || why === "left") this.#offerToJoinAgain(TOURNAMENT_EXITS[why]);
          else this.showGone(TOURNAMENT_EXITS[why]);
        },
      },
    );
  }

  /** @param {string} why Why a newcomer was, or would be, refused. Empty if there is no reason. */
  #askWhoIsJoining(why) {
    const shut =
      why === "tournament_over" ? "for_good" : ["room_locked", "tournament_full"].includes(why) ? "for_now" : undefined;
    this.screen.value = { name: "join-screen", problem: why && tournamentRefusal(why), shut };
  }

  /** @param {string} words */
  #offerToJoinAgain(words) {
    const name = this.#name;
    this.showGone(words, {
      wayBack: { label: _("Join again as {name}", { name }), run: () => this.#join(name, this.#token) },
    });
  }

  /** @param {Tournament} tournament */
  #save({ you, standings }) {
    const [token, name] = [this.#token, (this.#name = you ?? "")];
    if (isAccountToken(token)) return;
    storage.saveSeat({
      token,
      code: this.code,
      name,
      avatar: standings.find((row) => row.name === you)?.avatar ?? "",
      left: false,
    });
    rememberToken(token);
  }

  /** @param {boolean} remembered Whether the token is still worth coming back with. */
  #release(remembered) {
    if (remembered) storage.updateSeat(this.#token, { left: true });
    else storage.forgetSeats((seat) => seat.token === this.#token);
    storage.tabSeat().set(null);
  }
}
