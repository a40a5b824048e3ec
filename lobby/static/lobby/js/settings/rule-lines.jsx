/** What a room plays with, and by what rules. */

import { CardBack } from "../cards/card-parts.jsx";
import { ExampleCards } from "../cards/cards.jsx";
import { EntryCard } from "../cards/entry-card.jsx";
import { RANKS } from "../cards/rank-names.js";
import { NO_MEDIA_WHEN_LISTED, deckLines } from "../decks/deck-text.js";
import { askedGoesNext, endingText, refillRule } from "../narration/event-text.js";
import { hasPond, isForNonReaders } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { _, ngettext } from "../shared/i18n.js";

export function DeckSample() {
  const {
    settings: { faces, deck },
    rules,
  } = useRoom().room;
  const cards = faces === "cards" && rules.ranks === RANKS.length ? "7H QS KD" : "2H 3S 4D";
  // A word deck's entries are sent only with a game, so its name stands for them.
  const named = [<CardBack />, <CardBack />, <EntryCard entry={[{ text: deck?.name ?? "" }]} />];
  return (
    <div id="deck-sample" class="example">
      {faces === "deck" ? named : <ExampleCards cards={cards} faces={faces} />}
    </div>
  );
}

/** @param {{id: string}} props */
export function RuleLines({ id }) {
  const { room } = useRoom();
  const { settings, rules } = room;
  const pond = hasPond(room.phase === "playing" ? room.game : { rules, players: room.seats });
  const lines = [
    ...deckLines(settings, rules.ranks),
    rules.ask_for === "card" && _("Ask for one card that you lack, of a family that you hold."),
    !rules.pond && _("Every card is dealt, unless only two play: then there is a pond."),
    rules.book_size === 2 ? _("Pairs: two of a kind make a book.") : _("Four of a kind make a book."),
    rules.ranks < RANKS.length &&
      ngettext("A short deck of {count} card.", "A short deck of {count} cards.", rules.ranks * 4),
    pond && rules.lucky_draw && _("Lucky draw: fish the card you asked for, and go again."),
    pond && refillRule(rules),
    rules.after_miss === "asked" && askedGoesNext(pond),
    rules.ends === "first_out" && endingText("first_out", pond),
    settings.turn_seconds &&
      ngettext("Each ask has {count} second.", "Each ask has {count} seconds.", settings.turn_seconds),
    isForNonReaders(room) && _("No reading needed: moves are spoken, and reactions are pictures."),
    settings.on_leave === "wait" && _("The game waits for anyone who is away."),
    settings.kept &&
      !room.keep_pending &&
      _("This room is kept: its link and score last for 180 days after each visit."),
    room.keep_pending &&
      _("This room will be kept once someone has asked for a card. Until then it closes if you all leave."),
    settings.locked && !room.tournament && _("The room is locked."),
    settings.listed && !settings.locked && _("Anyone can find this room on the home page."),
    settings.listed && settings.faces === "deck" && NO_MEDIA_WHEN_LISTED,
  ];
  return (
    <ul id={id} class="rule-lines">
      {lines.filter(Boolean).map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}
