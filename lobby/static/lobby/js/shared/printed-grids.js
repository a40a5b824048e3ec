/**
 * Paper can't scroll sideways, so a wide table is printed as several, each with the rows' headings.
 *
 * Such a table has `data-print-columns`, which is how many fit beside its first `data-print-headings` columns.
 */

export function splitGridsForPrinting() {
  addEventListener("beforeprint", () => {
    removeParts();
    for (const table of document.querySelectorAll("table")) if (table.dataset.printColumns) split(table);
  });
  addEventListener("afterprint", removeParts);
}

/** @param {HTMLTableElement} table */
function split(table) {
  const [headings, most] = [Number(table.dataset.printHeadings), Number(table.dataset.printColumns)];
  const rows = [...table.rows].map((row) => ({ row, cells: [...row.cells] }));
  const columns = rows[0].cells.length - headings;
  if (columns <= most) return;
  const parts = Array.from({ length: Math.ceil(columns / most) }, (_unused, place) => {
    const part = Object.assign(document.createElement("table"), { className: `${table.className} printed-part` });
    const [head, body, from] = [part.createTHead(), part.createTBody(), headings + place * most];
    for (const { row, cells } of rows) {
      const copy = (row.parentElement === table.tHead ? head : body).appendChild(row.cloneNode());
      for (const cell of [...cells.slice(0, headings), ...cells.slice(from, from + most)])
        copy.appendChild(cell.cloneNode(true));
    }
    return part;
  });
  table.after(...parts);
}

function removeParts() {
  for (const part of document.querySelectorAll(".printed-part")) part.remove();
}
