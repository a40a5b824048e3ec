/**
 * Translates text with Django's JavaScript catalogue, which the page loads first, and fills in `{name}`.
 *
 * Where a card's name inflects, its translation lists its other forms, as in "Könige|dative=Königen", and each sentence
 * asks for the one that it needs, as in "{name} fragt nach {cards:dative}." A language names its forms as it likes.
 */

/**
 * @typedef {Record<string, string | number | string[]>} Values An array is written as a list.
 * @typedef {{gettext(text: string): string, ngettext(one: string, many: string, count: number): string}} Catalogue
 */

const { django } = /** @type {{django: Catalogue}} */ (/** @type {unknown} */ (globalThis));
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @type {Map<string, Record<string, string>>} The other forms of each name that has been translated and has any. */
const inflections = new Map();

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function _(text, values = {}) {
  const [plain, ...others] = django.gettext(text).split("|");
  const filled = fill(plain, values);
  const forms = others.map((other) => other.split("=")).map(([form, words]) => [form, fill(words, values)]);
  if (forms.length) inflections.set(filled, Object.fromEntries(forms));
  return filled;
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
  return text.replace(/[{](\w+)(?::(\w+))?[}]/g, (placeholder, name, form) => {
    const value = values[name] ?? placeholder;
    const inflected = (/** @type {string} */ words) => inflections.get(words)?.[form] ?? words;
    return Array.isArray(value) ? list(value.map(inflected)) : isolate(inflected(String(value)));
  });
}

/**
 * Wraps text in Unicode isolates wherever directions may mix, or two names in a sentence could swap places.
 *
 * @param {string} value
 */
export function isolate(value) {
  return RIGHT_TO_LEFT.test(value) || globalThis.document?.dir === "rtl" ? `\u2068${value}\u2069` : value;
}
