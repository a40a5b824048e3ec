import { Opener } from "../shared/dialog.jsx";
import { _ } from "../shared/i18n.js";
import { PREFIX } from "../shared/site.js";
import { PairingDialog } from "./pairing.jsx";
import { me } from "./people.js";

/** What the menu at a table offers a guest. */
export function GuestItems() {
  const person = me();
  if (!person || person.account || person.realName) return null;
  return (
    <>
      <Opener words={_("Use another device")} dialog={<PairingDialog person={person.id} />} />
      <a href={`${PREFIX}/account/log-in?next=${location.pathname}&as=${person.id}`}>
        {_("Log in or make an account")}
      </a>
    </>
  );
}
