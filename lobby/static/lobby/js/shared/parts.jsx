/**
 * The small parts that many screens have. Icons and pictures are symbols of templates/art.
 *
 * @import {ComponentChildren} from "#preact"
 */

import { useRef } from "#preact";
import { useChange } from "./hooks.js";
import { _ } from "./i18n.js";
import { PREFIX } from "./site.js";

/** @param {{symbol: string, kind?: string}} props */
export function Art({ symbol, kind }) {
  return (
    <svg class={kind} aria-hidden="true">
      <use href={`#${symbol}`} />
    </svg>
  );
}

/** @param {{name: string}} props */
export function Icon({ name }) {
  return <Art kind="icon" symbol={`icon-${name}`} />;
}

/** @typedef {{words: string, kind?: "plain" | "primary" | "primary sea" | "link" | "chip"}} Face */

/** @param {Face & {icon?: string} & import("preact").ButtonHTMLAttributes} props It never submits a form. */
export function Button({ words, kind = "plain", icon, ...attributes }) {
  return (
    <button type="button" class={kind} {...attributes}>
      {icon && <Icon name={icon} />}
      {words}
    </button>
  );
}

/** @param {Face & {to: string, id?: string, target?: string}} props A link to one of the site's pages, drawn as a button. */
export function Link({ words, kind = "plain", to, ...attributes }) {
  return (
    <a class={`button ${kind}`} href={PREFIX + to} {...attributes}>
      {words}
    </a>
  );
}

/** @param {{icon: string, label: string} & import("preact").ButtonHTMLAttributes} props */
export function IconButton({ icon, label, ...attributes }) {
  return (
    <button type="button" class="round" aria-label={label} title={label} {...attributes}>
      <Icon name={icon} />
    </button>
  );
}

/** @param {{icon?: string, kind?: string, words: string}} props */
export function Tag({ icon, kind = "", words }) {
  return (
    <span class={`tag ${kind}`} title={words}>
      {icon && <Icon name={icon} />}
      <span>{words}</span>
    </span>
  );
}

/** @param {{name: string}} props A person's or a deck's. A browser's page translation leaves it alone. */
export function Name({ name }) {
  return (
    <bdi class="name" translate={false}>
      {name}
    </bdi>
  );
}

/** @param {{id: string, text?: string | false}} props It stays while empty, or a screen reader would miss its text. */
export function Problem({ id, text }) {
  const element = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  useChange(text, () => text && element.current?.scrollIntoView({ block: "nearest" }));
  return (
    <p ref={element} id={id} class="warning" role="alert">
      {text}
    </p>
  );
}

/** @param {{id?: string, label?: ComponentChildren, children: ComponentChildren}} props What is one tap further. */
export function More({ id, label = _("More"), children }) {
  return (
    <details id={id} class="more">
      <summary>{label}</summary>
      <div class="rows">{children}</div>
    </details>
  );
}

/** For a screen that has no page's foot. It opens a new tab, so that nobody loses their seat. */
export function PrivacyLink() {
  return (
    <a class="button link privacy-link" href={`${PREFIX}/privacy`} target="_blank">
      {_("Privacy")}
    </a>
  );
}
