/**
 * @import {ComponentChildren} from "#preact"
 * @import {SpokenPart} from "./spoken-parts.js"
 */

import { _ } from "../shared/i18n.js";
import { Icon } from "../shared/parts.jsx";
import { canSay, sayNow } from "./speech.js";

/**
 * Says a word or a question. With neither a recording nor a voice for it, only the children are drawn.
 *
 * @param {{parts: SpokenPart[], label?: string, children?: ComponentChildren}} props
 */
export function HearButton({ parts, label = _("Hear it"), children }) {
  if (!canSay(parts)) return <>{children}</>;
  return (
    <button type="button" class="hear" aria-label={label} onClick={() => sayNow(parts)}>
      {children}
      <Icon name="speaker" />
    </button>
  );
}
