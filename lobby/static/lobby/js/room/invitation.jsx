/** The invitation to a room or a tournament. */

import { Dialog } from "../shared/dialog.jsx";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { ShareLink } from "../shared/share-link.jsx";
import { sharedRoom } from "./room-view.js";

/** @param {{code: string, title?: string, id?: string}} props */
export function Invitation({ code, title, id }) {
  return (
    <section id={id} class={title ? "panel invitation" : "rows"}>
      {title && <h2>{title}</h2>}
      <p class="big-code" translate={false}>
        {code.toUpperCase()}
      </p>
      <ShareLink page={`r/${code}`} />
    </section>
  );
}

/** @param {{code: string}} props */
export function InviteDialog({ code }) {
  useChange(code, () => sharedRoom.set(code));
  return (
    <Dialog name="invite" title={_("Invite people")}>
      <Invitation code={code} />
    </Dialog>
  );
}
