/**
 * Form controls that show a value, and report the one that is asked for.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {InputHTMLAttributes, SelectHTMLAttributes} from "preact"
 */

import { useState } from "#preact";

/**
 * @template T
 * @typedef {[value: T, label: string, more?: {group?: string, disabled?: boolean}]} Option
 */

/**
 * @template T
 * @typedef {Option<T>[] | Record<`${T & (string | boolean)}`, string>} Options A list, or each label by its value.
 */

/**
 * Shows what was asked for until `onChange` has settled, and then the real value, which it may have left as it was.
 *
 * @template T
 * @param {T} value
 * @param {(value: T) => unknown} onChange
 * @returns {[T, (value: T) => void]}
 */
function usePending(value, onChange) {
  const [pending, setPending] = useState(/** @type {{value: T} | null} */ (null));
  const change = async (/** @type {T} */ wanted) => {
    const mine = { value: wanted };
    setPending(mine);
    await onChange(wanted);
    setPending((latest) => (latest === mine ? null : latest));
  };
  return [pending ? pending.value : value, change];
}

/**
 * A `<select>` cuts a long choice off, so it lies over a copy of the choice that can wrap.
 *
 * @template T
 * @param {{label: string, value: T, options: Options<NoInfer<T>>, onChange: (value: T) => unknown}
 *   & Omit<SelectHTMLAttributes, "value" | "onChange" | "role">} props
 */
export function Select({ label, value, options, onChange, ...attributes }) {
  const [shown, change] = usePending(value, onChange);
  const parse = typeof value === "string" ? String : JSON.parse;
  /** @type {Option<T>[]} */
  const offered = Array.isArray(options)
    ? options
    : Object.entries(options).map(([key, words]) => [parse(key), String(words)]);
  /** @type {Option<T>[]} Another client may have chosen a value that the list doesn't offer. */
  const all = offered.some(([each]) => each === shown) ? offered : [...offered, [shown, String(shown)]];
  const optionsIn = (/** @type {string | undefined} */ group) =>
    all
      .filter(([, , more]) => more?.group === group)
      .map(([each, words, more]) => (
        <option key={each} value={String(each)} disabled={more?.disabled}>
          {words}
        </option>
      ));
  const groups = [...new Set(all.map(([, , more]) => more?.group))];
  const choose = (/** @type {string} */ text) => all.forEach(([each]) => String(each) === text && change(each));
  return (
    <label class="field">
      {label}
      <span class="select" translate={attributes.translate} data-chosen={all.find(([each]) => each === shown)?.[1]}>
        <select
          {...attributes}
          aria-label={label}
          value={String(shown)}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {groups.map((group) =>
            group ? (
              <optgroup key={group} label={group}>
                {optionsIn(group)}
              </optgroup>
            ) : (
              optionsIn(group)
            ),
          )}
        </select>
      </span>
    </label>
  );
}

/**
 * @param {number[]} values
 * @param {(value: number) => string} [label]
 * @returns {Option<number>[]}
 */
export function numbers(values, label = String) {
  return values.map((value) => [value, label(value)]);
}

/**
 * @param {{label: ComponentChildren, about?: string, checked: boolean, onChange: (checked: boolean) => unknown,
 *   id?: string, name?: string, disabled?: boolean, indeterminate?: boolean}} props
 */
export function Checkbox({ label, about, checked, onChange, ...attributes }) {
  const [shown, change] = usePending(checked, onChange);
  return (
    <label class="choice">
      <input
        type="checkbox"
        {...attributes}
        checked={shown}
        onChange={(event) => change(event.currentTarget.checked)}
      />
      <span>
        {label} {about && <small>{about}</small>}
      </span>
    </label>
  );
}

/** @typedef {{value: string, onChange: (text: string) => unknown} & Omit<InputHTMLAttributes, "value" | "onChange" | "role" | "type" | "list">} TextProps */

/** @param {TextProps} props */
export function TextInput({ onChange, ...attributes }) {
  return (
    <input dir="auto" autocomplete="off" {...attributes} onInput={(event) => onChange(event.currentTarget.value)} />
  );
}

/** @param {{label: string} & TextProps} props */
export function TextField({ label, ...attributes }) {
  return (
    <label class="field">
      {label}
      <TextInput {...attributes} />
    </label>
  );
}

/** @param {{id?: string, kind: string, onSubmit: (submit: SubmitEvent) => unknown, children: ComponentChildren}} props */
export function Form({ id, kind, onSubmit, children }) {
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    onSubmit(event);
  };
  return (
    <form id={id} class={kind} onSubmit={submit}>
      {children}
    </form>
  );
}
