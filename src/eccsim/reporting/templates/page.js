"use strict";

const collator = new Intl.Collator("en", { numeric: true });

function sortKey(cell) {
  if ("value" in cell.dataset) return Number(cell.dataset.value);
  return cell.textContent === "-" ? null : cell.textContent;
}

// What is unknown goes last in either direction.
function sortBy(table, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = table.tBodies[0];
  const keyed = Array.from(body.rows, (row) => [sortKey(row.cells[heading.cellIndex]), row]);
  keyed.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
  });
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
}

function filter(table, text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = Array.from(table.tBodies[0].rows);
  for (const row of rows) {
    const content = Array.from(row.cells, (cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => content.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById(`${table.id}-count`).value = words.length ? `${shown} of ${rows.length} rows.` : "";
}

for (const table of document.querySelectorAll("table")) {
  for (const heading of table.tHead.rows[0].cells) {
    const hasNumbers = table.querySelector(`td:nth-child(${heading.cellIndex + 1})[data-value]`);
    heading.classList.toggle("number", hasNumbers !== null);
    heading.addEventListener("click", () => sortBy(table, heading));
  }
}
for (const box of document.querySelectorAll("input[data-filters]")) {
  box.addEventListener("input", () => filter(document.getElementById(box.dataset.filters), box.value));
}
