"use strict";
// Sortable, searchable tables, each in place of the contents of the element with its `id`.
// Only one page of rows is in the document at a time, and every cell enters it as text.
//
// A column has a `name` and `cells`, and may be:
//   rises          the rows are listed in its order, which its rounded cells may not show
//   searched       a search looks at it
//   computed       shaded, as a result and not the user's data
//   bars           drawn as bars too
//   decimal_comma  written with decimal commas

const PAGE_SIZES = [20, 100, 500];
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?$/i;
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const counted = (count) => count.toLocaleString("en");
const folded = (text) => text.normalize().toLowerCase();

function numberIn(column, cell) {
  const [thousands, decimals] = column.decimal_comma ? [".", ","] : [",", "."];
  const plain = cell.replaceAll(thousands, "").replace(decimals, ".").replace("\u2212", "-");
  return NUMBER.test(plain) ? parseFloat(plain) : NaN;
}

function isNumeric(column) {
  const sample = column.cells.slice(0, 1000).filter((cell) => cell !== "");
  const numbers = sample.filter((cell) => !Number.isNaN(numberIn(column, cell)));
  return column.rises || 2 * numbers.length > sample.length;
}

// For each row a number to sort by, or NaN for a cell that goes last in both directions.
function sortKeys(column) {
  if (column.rises) return column.cells.map((_, row) => row);
  const numbers = new Map([...new Set(column.cells)].map(
    (cell) => [cell, column.numeric ? numberIn(column, cell) : cell === "" ? NaN : 0]));
  // The collator also parts long integers that are one double.
  const rising = [...numbers].filter(([, number]) => !Number.isNaN(number)).sort(
    ([a, x], [b, y]) => x - y || (x < 0 ? -1 : 1) * collator.compare(a, b));
  const places = new Map(rising.map(([cell], place) => [cell, place]));
  return column.cells.map((cell) => places.get(cell) ?? NaN);
}

class Grid {
  constructor({ id, columns, descending, note }) {
    this.columns = columns;
    this.size = columns[0].cells.length;
    for (const column of columns) {
      column.numeric = isNumeric(column);
      column.classes = `${column.numeric ? "number" : ""} ${column.computed ? "computed" : ""}`;
      if (column.bars) column.range = this.rangeOf(column);
    }
    this.body = element("tbody");
    const head = element("thead", {}, element("tr", {}, ...columns.map((c) => this.heading(c))));
    const tools = [this.searchTools(id), this.pageTools()];
    const place = document.getElementById(id);
    place.className = "grid";
    place.replaceChildren(element("div", { className: "scroll" }, element("table", {}, head, this.body)));
    if (id === "rows" || this.size > PAGE_SIZES[0]) {
      place.prepend(tools[0]);
      place.append(tools[1]);
    }
    if (note) place.prepend(element("p", { className: "warn" }, note));
    this.sort(columns.find((column) => column.rises), descending);
  }

  // For a column that rises.
  rangeOf(column) {
    const [low, high] = [0, -1].map((end) => numberIn(column, column.cells.at(end)));
    return [Math.min(0, low), Math.max(0, high)];
  }

  heading(column) {
    const onclick = () => this.sort(column, column === this.sorted && !this.descending);
    const button = element("button", { onclick, title: column.name }, column.name || "(no name)");
    return (column.heading = element("th", { className: column.classes, scope: "col" }, button));
  }

  searchTools(id) {
    const oninput = () => this.search();
    this.searched = this.columns.filter((column) => column.searched);
    const label = `Search ${id}`;
    this.words = element("input", { type: "search", placeholder: label, ariaLabel: label, oninput });
    const places = this.searched.map((column) => new Option(`as the whole of ${column.name || "(no name)"}`));
    this.scope = element("select", { ariaLabel: "Where to search", oninput },
      new Option("in any cell"), ...places);
    return element("div", { className: "tools" }, this.words, this.scope);
  }

  pageTools() {
    const turn = (name, page) => element("button", { onclick: () => this.show(page()) }, name);
    this.back = [turn("First", () => 0), turn("Previous", () => this.page - 1)];
    this.forth = [turn("Next", () => this.page + 1), turn("Last", () => Infinity)];
    this.status = element("output");
    this.pageSize = element("select", { ariaLabel: "Rows on a page", oninput: () => this.show(0) },
      ...PAGE_SIZES.map((size) => new Option(`${size} a page`, size)));
    return element("div", { className: "tools" }, this.status, this.pageSize, ...this.back, ...this.forth);
  }

  sort(column, descending) {
    const keys = (column.keys ??= sortKeys(column));
    const sign = descending ? -1 : 1;
    this.order = keys.map((_, row) => row).sort(
      (a, b) => Number.isNaN(keys[a]) - Number.isNaN(keys[b]) || sign * (keys[a] - keys[b]) || a - b);
    this.sorted?.heading.removeAttribute("aria-sort");
    column.heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    Object.assign(this, { sorted: column, descending });
    this.search();
  }

  // In any cell, each word may be part of one. In a chosen column, the text is the whole cell.
  search() {
    const wanted = folded(this.words.value).trim();
    const column = this.searched[this.scope.selectedIndex - 1];
    if (wanted === "") {
      this.found = this.order;
    } else if (column) {
      column.folded ??= column.cells.map(folded);
      this.found = this.order.filter((row) => column.folded[row] === wanted);
    } else {
      this.lines ??= this.columns[0].cells.map(
        (_, row) => folded(this.searched.map((each) => each.cells[row]).join("\n")));
      const words = wanted.split(/\s+/);
      this.found = this.order.filter((row) => words.every((word) => this.lines[row].includes(word)));
    }
    this.show(0);
  }

  show(page) {
    const size = Number(this.pageSize.value);
    const last = Math.max(0, Math.ceil(this.found.length / size) - 1);
    this.page = Math.min(page, last);
    const first = this.page * size;
    const rows = this.found.slice(first, first + size);
    this.body.replaceChildren(
      ...rows.map((row) => element("tr", {}, ...this.columns.map((column) => this.cell(column, row)))));
    const among = this.found.length < this.size ? ` found among ${counted(this.size)}` : "";
    this.status.value = rows.length === 0 ? `None${among}`
      : `${counted(first + 1)} to ${counted(first + rows.length)} of ${counted(this.found.length)}${among}`;
    for (const button of this.back) button.disabled = this.page === 0;
    for (const button of this.forth) button.disabled = this.page === last;
  }

  cell(column, row) {
    const text = column.cells[row];
    const cell = element("td", { className: column.classes, title: text }, text);
    if (column.bars) {
      const [low, high] = column.range;
      const number = numberIn(column, text);
      const bar = element("span", { className: number < 0 ? "bar negative" : "bar" });
      bar.style.marginLeft = `${(100 * (Math.min(0, number) - low)) / (high - low)}%`;
      bar.style.width = `${(100 * Math.abs(number)) / (high - low)}%`;
      cell.append(element("span", { className: "track" }, bar));
    }
    return cell;
  }
}

for (const grid of JSON.parse(document.getElementById("script-data").textContent)) new Grid(grid);
