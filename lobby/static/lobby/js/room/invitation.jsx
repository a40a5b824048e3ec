/** The links for other devices: the invitation to a room or a tournament, and the handover that moves a seat. */

import { Countdown, useNow } from "../shared/countdown.jsx";
import { Dialog } from "../shared/dialog.jsx";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { ShareLink } from "../shared/share-link.jsx";
import { sharedRoom, useRoom } from "./room-view.js";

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

export function HandoverDialog() {
  const { room, send } = useRoom();
  const { handover, code } = room;
  const expired = useNow(1000) >= (handover?.until ?? Infinity);
  useChange(code, () => send("OfferSeat"));
  return (
    <Dialog name="handover" title={_("Move to another device")}>
      <p class="warning" role="status">
        {expired && _("That link has expired.")}
      </p>
      {handover && !expired && (
        <>
          <p>
            {_(
              "Open this link on your other device. It works once, for two minutes, and whoever opens it gets your seat and your cards.",
            )}{" "}
            <b>
              <Countdown deadline={handover.until} />
            </b>
          </p>
          <ShareLink key={handover.secret} page={`r/${code}`} secret={{ secret: handover.secret }} />
        </>
      )}
      <button class="link" onClick={() => send("OfferSeat")}>
        {_("Make a new link")}
      </button>
    </Dialog>
  );
}
