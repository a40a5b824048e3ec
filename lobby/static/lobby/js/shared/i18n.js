/** Translates text with Django's JavaScript catalogue, which the page loads first, and fills in `{name}`. */

/**
 * @typedef {Record<string, string | number>} Values
 * @typedef {{gettext(text: string): string, ngettext(one: string, many: string, count: number): string}} Catalogue
 */

const { django } = /** @type {{django: Catalogue}} */ (/** @type {unknown} */ (globalThis));
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function _(text, values = {}) {
  return fill(django.gettext(text), values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Also the value of `{count}`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  return fill(django.ngettext(one, many, count), { count, ...values });
}

/** @param {string[]} items */
export function list(items) {
  return new Intl.ListFormat(document.documentElement.lang).format(items.map(isolate));
}

/**
 * @param {string} text
 * @returns {"ltr" | "rtl"} That of its first letter.
 */
export function directionOf(text) {
  return RIGHT_TO_LEFT.test(text.match(/\p{L}/u)?.[0] ?? "") ? "rtl" : "ltr";
}

/**
 * @param {string} text
 * @param {Values} values
 */
function fill(text, values) {
  return text.replace(/[{](\w+)[}]/g, (placeholder, name) => isolate(String(values[name] ?? placeholder)));
}

/**
 * Wraps right-to-left text in Unicode isolates, or two Arabic or Hebrew names in a sentence would swap places.
 *
 * @param {string} value
 */
function isolate(value) {
  return RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
}
