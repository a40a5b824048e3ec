/** Use another device: the first device's dialog, and the page that its link opens on the second. */

import { useState } from "#preact";
import { CurrentDialog, Dialog, Opener } from "../shared/dialog.jsx";
import { useChange, useLoaded, useReloadOnNewSecret } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Button } from "../shared/parts.jsx";
import { request } from "../shared/request.js";
import { ShareLink } from "../shared/share-link.jsx";
import { goTo } from "../shared/storage.js";

const POLL_MS = 1000;

/**
 * How far the pairing has got, and a function that takes a step.
 *
 * @param {string | undefined} secret Nothing is asked without one.
 * @param {string} first The step to begin with, if any.
 * @returns {[{state?: string, device?: string, number?: number, error?: string}, (step: string) => void]}
 */
function usePairing(secret, first) {
  const [step, setStep] = useState(first);
  const [answer, setAnswer] = useState({});
  useChange(`${secret} ${step}`, () => {
    let wanted = Boolean(secret);
    (async () => {
      while (wanted) {
        const latest = await request("api/pairing/step", new URLSearchParams({ secret: secret ?? "", step }));
        if (wanted) setAnswer(latest);
        if (["expired", "confirmed"].includes(latest.state)) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    })();
    return () => (wanted = false);
  });
  return [answer, setStep];
}

/** @param {{person: string}} props */
export function PairingButton({ person }) {
  return (
    <>
      <Opener words={_("Use another device")} kind="primary sea" dialog={<PairingDialog person={person} />} />
      <CurrentDialog />
    </>
  );
}

/** @param {{person: string}} props */
export function PairingDialog({ person }) {
  const [links, setLinks] = useState(0);
  const offer = useLoaded(() => request("api/pairing", new URLSearchParams({ person })), links);
  return (
    <Dialog name="pairing" title={_("Use another device")}>
      {offer?.secret ? <Offer key={offer.secret} secret={offer.secret} /> : <p class="warning">{offer?.error}</p>}
      <Button kind="link" words={_("Make a new link")} onClick={() => setLinks(links + 1)} />
    </Dialog>
  );
}

/** @param {{secret: string}} props */
function Offer({ secret }) {
  const [{ state, device, number }, take] = usePairing(secret, "");
  const words = {
    asked: _("Does your other device ({device}) show the number {number}?", {
      device: device || _("Another device"),
      number: number ?? "",
    }),
    confirmed: _("Both devices are you now."),
    expired: _("That link has expired."),
  }[state ?? ""];
  return (
    <>
      <p role="status">{words ?? _("Open this link on your other device. It works once, for two minutes.")}</p>
      {!words && <ShareLink page="api/pairing" secret={{ secret }} />}
      {state === "asked" && (
        <Button kind="primary" words={_("Yes, that is my device")} onClick={() => take("confirm")} />
      )}
    </>
  );
}

export function PairingAnswer() {
  const [secret, setSecret] = useState("");
  const [{ state, number, error }] = usePairing(secret, "spend");
  useReloadOnNewSecret();
  useChange(state, () => state === "confirmed" && goTo("/"));
  if (!secret) {
    // A full stop or a bracket after the secret came from the sentence that the link was in.
    return (
      <Button
        kind="primary"
        words={_("Ask my other device")}
        onClick={() => setSecret(location.hash.match(/\w+/)?.[0] ?? "none")}
      />
    );
  }
  const expired =
    state === "expired" && _("That link has been used, or is too old. Make a new one on the other device.");
  const own = state === "offered" && _("Open this link on your other device. It works once, for two minutes.");
  return (
    <div role="status">
      <p>{error || expired || own || _("Confirm this number on your other device.")}</p>
      <p class="big-code">{number}</p>
    </div>
  );
}
