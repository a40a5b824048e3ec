/**
 * The part of the settings that chooses a deck: the room's, one's own, a starter, a link's, or a new one.
 *
 * @import {Settings} from "../net/protocol.js"
 * @import {Option} from "../shared/fields.jsx"
 * @import {DeckChoice} from "./deck-choice.js"
 */

import { typedEntries } from "../cards/cells.js";
import { Entries } from "../decks/deck-cards.jsx";
import { NO_MEDIA_WHEN_LISTED, sizeText } from "../decks/deck-text.js";
import { Editor } from "../decks/editor/editor.jsx";
import { Dialog } from "../shared/dialog.jsx";
import { Select, TextField } from "../shared/fields.jsx";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Button, Link, Problem } from "../shared/parts.jsx";
import { TwoSidedFields } from "./choices.jsx";
import { canCreate } from "./restrictions.js";

const PREVIEWED_CARDS = 4;

/** @param {{deck: DeckChoice, values: Settings, onChange: (change: object) => void}} props */
export function DeckChooser({ deck, values, onChange }) {
  useChange(deck, () => deck.list());
  const [{ summary, own, rooms }, { starters }] = [deck, deck.lists.value];
  const linked = Object.values(deck.fetched.value).filter(
    ({ id }) => ![...own, ...starters].some((each) => each.id === id),
  );
  /** @type {(group: string, decks: {id: string, name: string}[]) => Option<string>[]} */
  const group = (group, decks) => decks.map(({ id, name }) => [id, name, { group }]);
  /** @type {Option<string>[]} */
  const options = [
    rooms ? ["", rooms.name, { group: _("Here now") }] : ["", _("Choose a deck…"), { disabled: true }],
    ...group(_("From a link"), linked),
    ...group(_("Your decks"), own),
    ...group(_("Starter decks (model-written)"), starters),
  ];
  const first = summary?.entries.slice(0, Math.ceil(PREVIEWED_CARDS / (summary.entries[0]?.length ?? 1))) ?? [];
  const cells = summary && !values.listed ? typedEntries(summary) : typedEntries({ entries: first });
  // Whoever leads a listed room may be a stranger, who isn't led to the uploads in someone else's deck.
  const id = values.listed && !deck.id.value && !deck.key ? "" : summary?.id;
  return (
    <>
      <div class="inline">
        <Select
          id="deck-choice"
          label={_("Which deck?")}
          translate={false}
          value={deck.id.value}
          options={options}
          onChange={(id) => deck.choose(id)}
        />
        {canCreate() && <Button words={_("New deck")} onClick={() => (deck.editing.value = { slot: "new" })} />}
      </div>
      <div class="inline">
        <TextField
          id="deck-link"
          label={_("Or paste a deck's link")}
          inputMode="url"
          autoCapitalize="off"
          spellcheck={false}
          value={deck.link.value}
          onChange={(text) => (deck.link.value = text)}
          onKeyDown={(key) => key.key === "Enter" && [key.preventDefault(), deck.followLink()]}
          // The field has the pasted text only after the event.
          onPaste={() => setTimeout(() => deck.followLink())}
        />
        <Button words={_("Use it")} onClick={() => deck.followLink()} />
      </div>
      <Problem id="deck-problem" text={deck.problem.value} />
      {summary && (
        <div id="chosen-deck">
          <Entries id="deck-preview" entries={cells.slice(0, first.length)} languages={summary.languages} />
          {values.listed && <p class="quiet">{NO_MEDIA_WHEN_LISTED}</p>}
          <p class="buttons">
            <b role="status">{sizeText(summary)}</b>
            {id && canCreate() && (
              <Button kind="link" words={deck.key ? _("Edit") : _("Edit a copy")} onClick={() => deck.edit(id)} />
            )}
            {id && <Link kind="link" words={_("Links and printing")} to={`/decks/${id}`} target="_blank" />}
          </p>
          {id && !deck.id.value && (
            <p class="quiet">{_("This is a copy. If the deck has changed since, choose it again.")}</p>
          )}
        </div>
      )}
      {summary?.kind === "two_sided" && (
        <TwoSidedFields values={values} onChange={onChange} languages={summary.languages} example={first[0]} />
      )}
    </>
  );
}

/** @param {{deck: DeckChoice}} props */
export function EditorDialog({ deck }) {
  const subject = deck.editing.value;
  if (!subject) return null;
  return (
    <Dialog
      name="editor"
      title={subject.replaces ? _("Edit the deck") : _("New deck")}
      onClose={() => (deck.editing.value = null)}
    >
      <Editor subject={subject} onSaved={(id) => deck.saved(id)} />
    </Dialog>
  );
}
