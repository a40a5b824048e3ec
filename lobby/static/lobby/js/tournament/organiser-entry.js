/**
 * Makes a tournament, or opens one with its key.
 *
 * Each tab has a player id of its own, so one can watch a table while another shows them all.
 *
 * @import {CommandBody, CreateTournament, Options} from "../net/protocol.js"
 */

import { signal } from "#preact";
import { fetchOwn } from "../home/own.jsx";
import { startTapped } from "../lessons/start.jsx";
import { door, ownWay, remember } from "../people/door.js";
import { people, switchTo } from "../people/people.js";
import { allowedChat } from "../settings/restrictions.js";
import { _ } from "../shared/i18n.js";
import { request } from "../shared/request.js";
import { PREFIX } from "../shared/site.js";
import { preferences, stored } from "../shared/storage.js";
import { TournamentPage } from "./page-state.js";
import { TOURNAMENT_EXITS, tournamentRefusal } from "./tournament-text.js";

const tab = stored("sessionStorage", "organiser", { code: "", key: "", token: /** @type {string | null} */ (null) });

export class OrganiserEntry extends TournamentPage {
  /** While the form that makes a tournament is shown, why it was last refused, if it was. */
  creating = signal(/** @type {{problem: string} | null} */ (null));
  /** What has been typed in that form. */
  name = signal(/** @type {string | null} */ (null));
  /** Whether it is among the tab's person's. A private link alone doesn't put it there: it may be a pupil's device. */
  own = signal(true);
  #deckIsGone = false;

  /**
   * @param {string} code Empty for a tournament that is yet to be made.
   * @param {CreateTournament | null} lesson The options that make that one a class's.
   */
  constructor(code, lesson) {
    super();
    this.code = code;
    this.lesson = lesson;
    this.name.value = lesson?.name ?? null;
    const fromLink = location.hash.match(/[#&]key=(\w+)/)?.[1];
    // The address bar may be on a projector.
    if (fromLink) history.replaceState(history.state, "", location.pathname);
    const own = tab.get().code === code ? tab.get() : null;
    if (code) this.#open(fromLink ?? own?.key, own?.token ?? null);
    else if (lesson && startTapped.get()) this.create(null);
    else this.creating.value = { problem: "" };
    startTapped.set(false);
  }

  /**
   * @param {string | undefined} known The key, unless it is to be looked for among the person's tournaments.
   * @param {string | null} token
   */
  async #open(known, token) {
    const { code } = this;
    const listed = (await fetchOwn()).tournaments?.find((each) => each.code === code)?.key;
    const key = known ?? listed;
    if (!key) return this.showGone(_("To organise this tournament here, open its private link."));
    tab.set({ code, key, token });
    this.own.value = key === listed;
    this.#enter({ Organise: { code, key } });
  }

  keep() {
    const { code, key } = tab.get();
    this.session?.connection.end();
    tab.set({ code, key, token: null });
    this.own.value = true;
    this.#enter({ Organise: { code, key } });
  }

  /** @param {string} token */
  resume(token) {
    this.#open(tab.get().key, token);
  }

  /** @param {Options | null} earlier The options of a tournament to start from. */
  create(earlier) {
    this.creating.value = null;
    // The tab may have been handed to a guest or a pupil, and only the account can make its class's lesson.
    if (this.lesson) switchTo(people.value[0].id);
    tab.set({ code: "", key: "", token: null });
    const lesson = { ...this.lesson, ...(this.#deckIsGone && { settings: {} }) };
    this.#enter({
      CreateTournament: { ...lesson, ...this.#startingOptions(earlier), name: this.name.value ?? earlier?.name ?? "" },
    });
  }

  /** @param {CommandBody} entryCommand */
  #enter(entryCommand) {
    const way = (this.own.value && ownWay()) || door.value.newcomer;
    let remembered = !this.own.value;
    this.enter(
      { code: this.code, nickname: _("Organiser"), token: tab.get().token ?? way.token, entryCommand },
      {
        onToken: (token) => tab.set({ ...tab.get(), token }),
        onTournament: ({ code, key }) => {
          if (!this.code) history.replaceState(history.state, "", `${PREFIX}/r/${code}/organise`);
          tab.set({ ...tab.get(), code: (this.code = code), key });
          if (!remembered) remember(this, { key, name: preferences.nickname.get().trim() });
          remembered = true;
        },
        // Whoever has been logged out or forgotten leaves no key behind.
        onClosed: () => tab.set({ code: "", key: "", token: null }),
        onRefused: (why) => {
          if (this.code)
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
            ? this.#enter({ Organise: { code: this.code, key: tab.get().key } })
            : this.#leadToResults(TOURNAMENT_EXITS[why]),
      },
    );
  }

  /** @param {string} otherwise What to say if there are none. */
  async #leadToResults(otherwise) {
    const { key } = tab.get();
    const { results, gone, error } = await request(`r/${this.code}/results`, new URLSearchParams({ key }));
    if (results) location.replace(`${PREFIX}/t/${results}#key=${key}`);
    else this.showGone(gone ? otherwise : error, { canRetry: !gone });
  }

  /** @param {Options | null} earlier Without it, the address may name a deck. */
  #startingOptions(earlier) {
    if (earlier) {
      const { deck, faces, ...rest } = earlier.settings;
      const cards = faces !== "deck" ? { faces } : deck?.id && !this.#deckIsGone && { deck: deck.id };
      return { ...earlier, settings: { ...rest, ...cards, locked: false, chat: allowedChat(rest.chat) } };
    }
    const given = new URLSearchParams(location.search);
    const [deck, quiz] = [
      given.get("deck"),
      /** @type {const} */ (["pick", "type"]).find((each) => each === given.get("quiz")),
    ];
    return deck && !this.#deckIsGone ? { settings: { deck, flipped: Boolean(given.get("flipped")), quiz } } : {};
  }
}
