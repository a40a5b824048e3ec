/**
 * A form of settings in a dialog. A control is named for its setting and holds its value as JSON, or as text if it is
 * a text field. Changes are held until the form is submitted, and closing the dialog any other way cancels them.
 *
 * @typedef {HTMLInputElement | HTMLSelectElement} Control
 *
 * @typedef {object} Owner
 * @property {(name?: string) => void} onChange Given the setting's name, or nothing when the changes are cancelled.
 * @property {() => Promise<boolean>} save Resolves to whether the dialog may close.
 */

import { byId } from "../lib/dom.js";

export class DialogForm {
  /** @type {Record<string, unknown>} By the control's name. */
  changes = {};
  #form;
  #saving = false;

  /**
   * @param {string} id The form's. Its dialog's is that and "-dialog".
   * @param {Owner} owner
   */
  constructor(id, owner) {
    const dialog = byId(`${id}-dialog`, HTMLDialogElement);
    this.#form = byId(id, HTMLFormElement);
    this.#form.oninput = ({ target }) => {
      if (!isSetting(target)) return;
      this.changes[target.name] = valueOf(target);
      owner.onChange(target.name);
    };
    this.#form.onsubmit = async (submit) => {
      submit.preventDefault();
      if (this.#saving) return;
      this.#saving = true;
      if (await owner.save()) dialog.close();
      this.#saving = false;
    };
    dialog.onclose = () => {
      this.changes = {};
      owner.onChange();
    };
  }

  /** @param {Record<string, unknown>} values By the control's name. */
  show(values) {
    for (const control of [...this.#form.elements].filter(isSetting)) showValue(control, values[control.name]);
  }
}

/**
 * Names an object's fields as their controls are named: "rules.refill".
 *
 * @param {string} name
 * @param {object} fields
 */
export function dotted(name, fields) {
  return Object.fromEntries(Object.entries(fields).map(([field, value]) => [`${name}.${field}`, value]));
}

/**
 * The reverse of `dotted`, for every name that has a dot.
 *
 * @param {Record<string, unknown>} values
 */
export function nested(values) {
  /** @type {Record<string, any>} */
  const result = {};
  for (const [path, value] of Object.entries(values)) {
    const [name, field] = path.split(".");
    result[name] = field ? { ...result[name], [field]: value } : value;
  }
  return result;
}

/**
 * @param {unknown} element
 * @returns {element is Control}
 */
function isSetting(element) {
  return (element instanceof HTMLInputElement || element instanceof HTMLSelectElement) && Boolean(element.name);
}

/** @param {Control} control */
function valueOf(control) {
  if (control.type === "checkbox") return control.matches(":checked");
  return control.type === "text" ? control.value : JSON.parse(control.value);
}

/**
 * @param {Control} control
 * @param {unknown} value
 */
function showValue(control, value) {
  const json = JSON.stringify(value);
  if (control instanceof HTMLSelectElement) {
    // Another client may have chosen a number that the list doesn't offer.
    if (![...control.options].some((option) => option.value === json)) control.add(new Option(json, json));
    control.value = json;
  } else if (control.type !== "text") {
    control.checked = control.type === "checkbox" ? value === true : control.value === json;
  } else if (control.value !== value) {
    control.value = String(value);
  }
}
