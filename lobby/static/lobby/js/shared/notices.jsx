/**
 * Short messages that go away by themselves.
 *
 * @import {ComponentChildren} from "#preact"
 */

import { signal } from "#preact";
import { Icon } from "./parts.jsx";

const NOTICE_MS = 4000;
const notice = signal(/** @type {{content: ComponentChildren, kind: string, timer: number} | null} */ (null));

/** Their names, the topmost last. A modal dialog hides the rest of the page, from screen readers too. */
export const openDialogs = signal(/** @type {string[]} */ ([]));

/**
 * @param {ComponentChildren} content
 * @param {"" | "problem" | "correction"} [kind] These two stay longer.
 */
export function showNotice(content, kind = "") {
  clearTimeout(notice.value?.timer);
  notice.value = { content, kind, timer: setTimeout(() => (notice.value = null), NOTICE_MS * (kind ? 2 : 1)) };
}

/** @param {{dialog?: string, role?: "status"}} props The dialog that it is in. The page and each dialog have one. */
export function Notices({ dialog, role }) {
  const shown = openDialogs.value.at(-1) === dialog && notice.value;
  const problem = shown && shown.kind === "problem";
  return (
    <div id={dialog ? undefined : "notices"} class="notices" role={role}>
      {shown && (
        <p key={shown.timer} class={`notice ${shown.kind}`} role={problem ? "alert" : undefined}>
          {problem && <Icon name="warning" />}
          <span>{shown.content}</span>
        </p>
      )}
    </div>
  );
}
