/** Moves the focus among the table's rows of buttons. */

const ROWS = ["opponents", "cue", "family", "hand"];

/**
 * @param {Element | null} table
 * @param {string} row
 */
function buttonsIn(table, row) {
  return [...(table?.querySelector(`#${row}`)?.querySelectorAll("button") ?? [])];
}

/**
 * @param {Element | null} table
 * @param {string} row
 * @param {string} [preferred] A selector.
 */
export function focusRow(table, row, preferred = ":not([aria-disabled=true])") {
  const buttons = buttonsIn(table, row);
  (buttons.find((button) => button.matches(preferred)) ?? buttons[0])?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent & {currentTarget: Element}} event */
export function moveWithArrows(event) {
  const rows = ROWS.map((row) => buttonsIn(event.currentTarget, row)).filter((row) => row.length);
  const level = rows.findIndex((row) => row.some((button) => button === event.target));
  if (level < 0) return;
  const row = rows[level];
  const place = row.findIndex((button) => button === event.target);
  const rightwards = getComputedStyle(row[place]).direction === "rtl" ? -1 : 1;
  const next = {
    ArrowLeft: row.at((place - rightwards) % row.length),
    ArrowRight: row.at((place + rightwards) % row.length),
    ArrowUp: (rows[level - 1] ?? row)[0],
    ArrowDown: (rows[level + 1] ?? row)[0],
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
