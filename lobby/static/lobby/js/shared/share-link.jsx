/** A link to pass on: its QR code, its address, and buttons to copy and share it. */

import { useRef, useState } from "#preact";
import { useEvent, useLoaded } from "./hooks.js";
import { _ } from "./i18n.js";
import { showNotice } from "./notices.jsx";
import { Button, Icon } from "./parts.jsx";
import { request } from "./request.js";

const RETRY_MS = 5000;

/** @typedef {{url: string, qr: string, loopback: boolean}} Link */

/**
 * @param {{id?: string, page: string, secret?: Record<string, string>}} props `page` is a room's or a deck's path. With
 *   a secret the server gives one of its private links.
 */
export function ShareLink({ id, page, secret = {} }) {
  const [tries, setTries] = useState(0);
  const address = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  const body = new URLSearchParams(secret);
  const again = () => setTries((count) => count + 1);
  // If the server runs on this computer, joining another network changes its address without closing our socket.
  useEvent("online", again);
  const link = useLoaded(async () => {
    /** @type {Link | {error: string}} */
    const answer = await request(`${page}/link`, body);
    if ("error" in answer) setTimeout(again, RETRY_MS);
    return answer;
  }, `${page} ${body} ${tries}`);
  if (!link || "error" in link) return <p class="warning">{link?.error}</p>;

  const { url, qr, loopback } = link;
  // By selecting the text, because `navigator.clipboard` doesn't exist on a plain-HTTP home network.
  const copy = () => {
    if (address.current) getSelection()?.selectAllChildren(address.current);
    showNotice(document.execCommand("copy") ? _("Link copied.") : _("The link is selected. Copy it from there."));
  };
  const advice = _(
    "This link works on this computer only. For phones to join, start the server with “gofish --lan” or “make lan”.",
  );
  return (
    <div id={id} class="share-link">
      {loopback ? (
        <p class="warning">
          <Icon name="warning" />
          {advice}
        </p>
      ) : (
        <img class="qr" src={qr} alt={_("QR code of the link")} />
      )}
      <p ref={address} class="address" translate={false}>
        {url}
      </p>
      <div class="buttons">
        <Button icon="copy" words={_("Copy link")} onClick={copy} />
        {"share" in navigator && !loopback && (
          <Button words={_("Share")} onClick={() => navigator.share({ url }).catch(() => {})} />
        )}
      </div>
    </div>
  );
}
