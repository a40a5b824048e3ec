/**
 * Makes a tournament, or opens one with its key.
 *
 * Each tab is a guest of its own. So a tab can watch a table while another shows them all, and a logged-in organiser's
 * account stays free to play.
 *
 * @import {CommandBody, Options, Tournament} from "../net/protocol.js"
 */

import { signal } from "#preact";
import { account } from "../people/account.js";
import { _ } from "../shared/i18n.js";
import { request } from "../shared/request.js";
import { PREFIX } from "../shared/site.js";
import { stored } from "../shared/storage.js";
import { organisedHere, saveOrganised } from "./organised.js";
import { TournamentPage } from "./page-state.js";
import { TOURNAMENT_EXITS, tournamentRefusal } from "./tournament-text.js";

const tab = stored("sessionStorage", "organiser", { code: "", key: "", token: /** @type {string | null} */ (null) });

export class OrganiserEntry extends TournamentPage {
  /** While the form that makes a tournament is shown, why it was last refused, if it was. */
  creating = signal(/** @type {{problem: string} | null} */ (null));
  /** What has been typed in that form. */
  name = signal(/** @type {string | null} */ (null));
  #claimTried = false;
  #deckIsGone = false;
  #code;

  /** @param {string} code Empty for a tournament that is yet to be made. */
  constructor(code) {
    super();
    this.#code = code;
    const fromLink = location.hash.match(/[#&]key=(\w+)/)?.[1];
    // The address bar may be on a projector.
    if (fromLink) history.replaceState(history.state, "", location.pathname);
    const own = tab.get().code === code ? tab.get() : null;
    const key = fromLink ?? organisedHere().find((each) => each.code === code && !each.closed)?.key ?? own?.key;
    if (!code) this.creating.value = { problem: "" };
    else if (!key) this.showGone(_("To organise this tournament here, open its private link."));
    else {
      tab.set({ code, key, token: own?.token ?? null });
      this.#enter({ Organise: { code, key } });
    }
  }

  /** @param {Options | null} earlier The options of a tournament to start from. */
  create(earlier) {
    this.creating.value = null;
    tab.set({ code: "", key: "", token: null });
    this.#enter({
      CreateTournament: { ...this.#startingOptions(earlier), name: this.name.value ?? earlier?.name ?? "" },
    });
  }

  /** @param {CommandBody} entryCommand */
  #enter(entryCommand) {
    this.enter(
      { code: this.#code, nickname: _("Organiser"), token: tab.get().token, entryCommand },
      {
        onToken: (token) => tab.set({ ...tab.get(), token }),
        onTournament: (tournament) => this.#save(tournament),
        onRefused: (why) => {
          if (this.#code)
            return ["room_not_found", "link_expired"].includes(why)
              ? this.#leadToResults(tournamentRefusal(why))
              : this.showGone(tournamentRefusal(why), { canRetry: true });
          this.#deckIsGone ||= why === "deck_not_found";
          const withoutDeck = _("That deck has been deleted. Get a code without it, and then choose another.");
          this.creating.value = { problem: why === "deck_not_found" ? withoutDeck : tournamentRefusal(why) };
        },
        // "All tables" leaves the tournament itself if the table has just closed, and an absent device may lose its place.
        onGone: (why) =>
          ["left", "unknown"].includes(why)
            ? this.#enter({ Organise: { code: this.#code, key: tab.get().key } })
            : this.#leadToResults(TOURNAMENT_EXITS[why]),
      },
    );
  }

  /** @param {string} otherwise What to say if there are none. */
  async #leadToResults(otherwise) {
    const { key } = tab.get();
    const { results, gone, error } = await request(`r/${this.#code}/results`, new URLSearchParams({ key }));
    if (results) location.replace(`${PREFIX}/t/${results}#key=${key}`);
    else this.showGone(gone ? otherwise : error, { canRetry: !gone });
  }

  /** @param {Tournament} tournament */
  async #save({ code, key, name, results }) {
    const made = !this.#code;
    if (made) {
      tab.set({ ...tab.get(), code: (this.#code = code), key });
      history.replaceState(history.state, "", `${PREFIX}/r/${code}/organise`);
    }
    saveOrganised({ code, key, name, results: results ?? "", ...(made && account && { unclaimed: true }) });
    const saved = organisedHere().find((each) => each.code === code);
    if (this.#claimTried || !saved?.unclaimed) return;
    // If this fails, it is tried again when the page is next opened.
    this.#claimTried = true;
    const { status } = await request("tournament/claim", new URLSearchParams({ results: saved.results, key }));
    if (status === 204) saveOrganised({ ...saved, unclaimed: false });
  }

  /** @param {Options | null} earlier Without it, the address may name a deck. */
  #startingOptions(earlier) {
    if (earlier) {
      const { deck, faces, ...rest } = earlier.settings;
      const cards = faces !== "deck" ? { faces } : deck?.id && !this.#deckIsGone && { deck: deck.id };
      return { ...earlier, settings: { ...rest, ...cards, locked: false } };
    }
    const given = new URLSearchParams(location.search);
    const [deck, quiz] = [
      given.get("deck"),
      /** @type {const} */ (["pick", "type"]).find((each) => each === given.get("quiz")),
    ];
    return deck && !this.#deckIsGone ? { settings: { deck, flipped: Boolean(given.get("flipped")), quiz } } : {};
  }
}
