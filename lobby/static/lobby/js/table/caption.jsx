/**
 * What the table says of the moves: the current one, the latest of each player, and those that the viewer missed.
 *
 * @import {EventOf, Room} from "../net/protocol.js"
 */

import { CardFace } from "../cards/cards.jsx";
import { Picture } from "../cards/picture.jsx";
import { wordFor } from "../cards/rank-names.js";
import { Sentence } from "../cards/sentence.jsx";
import { questionFor } from "../cards/terms.js";
import { answerText, askText, stepText } from "../narration/event-text.js";
import { HearButton } from "../narration/hear-button.jsx";
import { spokenParts } from "../narration/spoken-parts.js";
import { Avatar } from "../people/badges.jsx";
import { deckOf, seatOf } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { _ } from "../shared/i18n.js";
import { Button } from "../shared/parts.jsx";

export function Caption() {
  const caption = useRoom().view.narrator.caption.value;
  if (!caption) return <div id="caption" />;
  const { steps, room, rule } = caption;
  const [first, ...rest] = steps.map((step) => stepText(step, room));
  const ask = steps[0].event.type === "asked" && steps[0].event;
  return (
    <div id="caption">
      {ask && <AskPicture ask={ask} room={room} />}
      <p>
        <strong>
          <Sentence text={first} room={room} />
        </strong>{" "}
        <Sentence text={rest.join(" ")} room={room} />
        {rule && (
          <em class="rule">
            <Sentence text={rule} room={room} />
          </em>
        )}
      </p>
    </div>
  );
}

/** @param {{ask: EventOf<"asked">, room: Room}} props Who asks whom for what. A tap on it says a deck's word again. */
function AskPicture({ ask, room }) {
  const deck = deckOf(room);
  const word = wordFor(ask.rank, deck);
  const asked = questionFor(ask.rank, deck) ?? word;
  return (
    <HearButton parts={asked ? spokenParts(asked.name, deck) : []} label={_("Hear it again")}>
      <span class="ask-picture" aria-hidden="true">
        <Avatar of={seatOf(room, ask.asker)} />
        {/* A word has only its picture, if any, since the sentence beside it is easier to read. */}
        {word ? <Picture cell={word} decorative /> : <CardFace card={ask.rank} deck={deck} />}
        <Avatar of={seatOf(room, ask.target)} />
      </span>
    </HearButton>
  );
}

export function LatestAsks() {
  const { view, room } = useRoom();
  const asks = [...(view.shown.value?.round ?? [])].reverse();
  return (
    <section class="panel latest-asks">
      <h2>{_("Latest asks")}</h2>
      <ol id="round" tabIndex={0} aria-label={_("Latest asks")}>
        {asks.map((ask) => (
          <li key={ask.seq}>
            <Avatar of={seatOf(room, ask.asker)} />
            <span>
              <Sentence text={askText(ask, room)} room={room} />{" "}
              <b class={ask.caught ? "caught" : ""}>
                <Sentence text={answerText(ask, room)} room={room} />
              </b>
            </span>
          </li>
        ))}
        {!asks.length && <li class="quiet">{_("Nobody has asked yet.")}</li>}
      </ol>
    </section>
  );
}

export function Missed() {
  const { view, room } = useRoom();
  const { missed } = view.narrator;
  if (!missed.value.length) return null;
  return (
    <section id="missed" class="panel">
      <h2>{_("While you were away")}</h2>
      <ul id="missed-lines" class="rule-lines" tabIndex={0}>
        {missed.value.map((line) => (
          <li>
            <Sentence text={line} room={room} />
          </li>
        ))}
      </ul>
      <Button words={_("Got it")} id="missed-close" onClick={() => (missed.value = [])} />
    </section>
  );
}
