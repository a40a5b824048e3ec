/**
 * Modal dialogs. A dialog is open for as long as it is drawn, so closing one discards whatever was changed in it.
 *
 * @import {ComponentChildren} from "#preact"
 */

import { signal, useRef } from "#preact";
import { Form } from "./fields.jsx";
import { useChange } from "./hooks.js";
import { _ } from "./i18n.js";
import { Notices, openDialogs } from "./notices.jsx";
import { Button, IconButton } from "./parts.jsx";

const current = signal(/** @type {ComponentChildren} */ (null));

/** @param {ComponentChildren} dialog Takes the place of any that is open. */
export function showDialog(dialog) {
  current.value = dialog;
}

export function closeDialog() {
  current.value = null;
}

export function CurrentDialog() {
  return <>{current.value}</>;
}

/** @param {{kind?: string, id?: string, dialog: ComponentChildren, words?: string, children?: ComponentChildren}} props */
export function Opener({ kind, id, dialog, words, children = words }) {
  return (
    <button id={id} class={kind} onClick={() => showDialog(dialog)}>
      {children}
    </button>
  );
}

/**
 * @typedef {{name: string, title: ComponentChildren, children: ComponentChildren}} Parts
 * @param {Parts & {onClose?: () => void, describedBy?: string}} props
 */
export function Dialog({ name, title, children, onClose = closeDialog, describedBy }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressed = useRef(/** @type {EventTarget | null} */ (null));
  useChange(name, () => {
    const dialog = element.current;
    dialog?.showModal();
    openDialogs.value = [...openDialogs.value, name];
    return () => {
      openDialogs.value = openDialogs.value.filter((each) => each !== name);
      dialog?.close(); // Only this gives the focus back to the opener.
    };
  });
  return (
    <dialog
      ref={element}
      id={`${name}-dialog`}
      aria-labelledby={`${name}-title`}
      aria-describedby={describedBy}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
      onPointerDown={({ target }) => (pressed.current = target)}
      // The dialog itself is the target of a click on its backdrop, but also of a drag that selects text and ends there.
      onClick={({ target }) => target === element.current && target === pressed.current && onClose()}
    >
      <div class="sheet">
        <header>
          <h2 id={`${name}-title`}>{title}</h2>
          <IconButton icon="close" label={_("Close")} onClick={onClose} />
        </header>
        <Notices dialog={name} />
        {children}
      </div>
    </dialog>
  );
}

/** @param {Parts & {save: () => Promise<boolean>}} props `save` resolves to whether the dialog may close. */
export function FormDialog({ name, title, children, save }) {
  const saving = useRef(false);
  const submit = async () => {
    if (saving.current) return;
    const dialog = current.value;
    saving.current = true;
    if ((await save()) && current.value === dialog) closeDialog();
    saving.current = false;
  };
  return (
    <Dialog name={name} title={title}>
      <Form id={name} kind="rows" onSubmit={submit}>
        {children}
        <footer>
          <Button words={_("Cancel")} onClick={closeDialog} />
          <button class="primary">{_("Done")}</button>
        </footer>
      </Form>
    </Dialog>
  );
}
