/**
 * @import {Option} from "../../shared/fields.jsx"
 * @import {EditorState} from "./editor-state.js"
 */

import { useMemo } from "#preact";
import { Select } from "../../shared/fields.jsx";
import { _ } from "../../shared/i18n.js";
import { languageChoices, languageName } from "../deck-text.js";
import { sidesOf } from "./draft.js";

/** @param {{editor: EditorState, side: number, attributes?: object}} props */
export function LanguageField({ editor, side, attributes }) {
  const labels =
    sidesOf(editor.draft).length === 2 ? [_("First side's language"), _("Second side's language")] : [_("Language")];
  const [first = "", second = ""] = editor.draft.languages;
  const tag = side ? second : first;
  const options = useMemo(() => {
    /** @type {Option<string>[]} */
    const known = [["", _("Not set")], ...languageChoices()];
    return known.some(([each]) => each === tag) ? known : known.concat([[tag, languageName(tag)]]);
  }, [tag]);
  const change = (/** @type {string} */ wanted) =>
    editor.type({ ...editor.draft, languages: side ? [first, wanted] : [wanted, second] });
  return <Select label={labels[side]} {...attributes} value={tag} options={options} onChange={change} />;
}
