/**
 * The host's shortcuts in the waiting room. Each is sent at once.
 *
 * @import {Configure} from "../net/protocol.js"
 */

import { setNarration, speak } from "../narration/speech.js";
import { isForNonReaders } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { showDialog } from "../shared/dialog.jsx";
import { _ } from "../shared/i18n.js";
import { Art, Button } from "../shared/parts.jsx";
import { site } from "../shared/site.js";
import { FOR_A_CHILD } from "./choices.jsx";
import { allowedChat } from "./restrictions.js";
import { KeptBox, confirmNotKept } from "./room-fields.jsx";
import { RoomSettings } from "./settings-dialog.jsx";

export function QuickChoices() {
  const { room, send } = useRoom();
  const { settings } = room;
  const configure = (/** @type {Configure} */ change) => send({ Configure: change });
  // Happy Families brings its pictures and takes them away again, but leaves a deck that the host chose alone.
  const broughtDeck =
    settings.faces === "deck" && settings.deck?.id === site.familiesDeck && settings.rules === "families";
  const chooseRules = (/** @type {"standard" | "little" | "families"} */ rules) => {
    if (rules === "families") configure(settings.faces === "deck" ? { rules } : { rules, deck: site.familiesDeck });
    else configure(broughtDeck ? { rules, faces: "cards" } : { rules });
  };
  async function toggleNonReaders() {
    if (isForNonReaders(room)) return void configure({ rules: "standard", faces: "cards" });
    if (await configure({ ...FOR_A_CHILD, ...(settings.chat === "off" && { chat: allowedChat("phrases") }) })) return;
    setNarration(null);
    speak(_("Go Fish!"));
  }
  /** @type {(words: string, pressed: boolean, run: () => unknown) => import("#preact").JSX.Element} */
  const chip = (words, pressed, run) => <Button kind="chip" words={words} aria-pressed={pressed} onClick={run} />;
  return (
    <section id="quick" class="panel">
      <KeptBox
        id="quick-kept"
        room={room}
        checked={settings.kept}
        onChange={(kept) => (kept || confirmNotKept()) && configure({ kept })}
      />
      <button id="non-readers" class="chip" aria-pressed={isForNonReaders(room)} onClick={toggleNonReaders}>
        <Art symbol="picture-crab" />
        <span>
          {_("For a child who can't read")} <small>{_("Pairs, pictures and spoken moves")}</small>
        </span>
      </button>
      <div role="group" aria-label={_("Which rules?")}>
        {
          /** @type {const} */ (["standard", "little", "families"]).map((rules) =>
            chip(site.presets[rules].title, settings.rules === rules, () => chooseRules(rules)),
          )
        }
      </div>
      <div role="group" aria-label={_("Which cards?")}>
        {chip(_("Playing cards"), settings.faces === "cards", () => configure({ faces: "cards" }))}
        {chip(_("Pictures"), settings.faces === "pictures", () => configure({ faces: "pictures" }))}
        {chip(_("Our own words"), settings.faces === "deck", () =>
          showDialog(<RoomSettings start={{ faces: "deck" }} />),
        )}
      </div>
    </section>
  );
}
