// The grid has tens of thousands of rows, so only the first that match are drawn.
const PAGE = 25;
const columns = JSON.parse(document.getElementById("grid-data").textContent);
const table = document.getElementById("grid-table");
const more = document.getElementById("grid-more");
let sortedBy = columns.find((column) => column.name === "ap_at_all");
let direction = -1;
let limit = PAGE;

function text(column, row) {
  const cell = column.cells[row];
  if (column.values) return column.values[cell];
  return cell < 0 ? "" : (cell / 1000).toFixed(3);
}

function draw() {
  const filters = columns.filter((column) => column.menu && column.menu.value !== "");
  const wanted = filters.map((column) => Number(column.menu.value));
  const rows = [...sortedBy.cells.keys()].filter((row) => filters.every((column, at) => column.cells[row] === wanted[at]));
  rows.sort((a, b) => direction * (sortedBy.cells[a] - sortedBy.cells[b]));
  const body = table.tBodies[0];
  body.replaceChildren();
  for (const row of rows.slice(0, limit)) {
    const line = body.insertRow();
    for (const column of columns) {
      Object.assign(line.insertCell(), { textContent: text(column, row), className: column.values ? "" : "number" });
    }
  }
  for (const column of columns) {
    column.header.ariaSort = column !== sortedBy ? "none" : direction > 0 ? "ascending" : "descending";
  }
  more.hidden = rows.length <= limit;
  document.getElementById("grid-count").textContent = `${rows.length} of ${sortedBy.cells.length} rows match.`;
}

const headers = table.tHead.insertRow();
for (const column of columns) {
  column.header = headers.appendChild(document.createElement("th"));
  const button = column.header.appendChild(document.createElement("button"));
  button.textContent = column.name;
  button.onclick = () => {
    direction = column === sortedBy ? -direction : column.values ? 1 : -1;
    sortedBy = column;
    draw();
  };
  if (!column.values) continue;
  column.menu = column.header.appendChild(document.createElement("select"));
  column.menu.ariaLabel = column.name;
  column.menu.append(new Option("any", ""), ...column.values.map((value, code) => new Option(value, code)));
  const opening = { split: "test", versus: "all" }[column.name];
  if (column.values.includes(opening)) column.menu.value = column.values.indexOf(opening);
  column.menu.onchange = () => {
    limit = PAGE;
    draw();
  };
}
more.onclick = () => {
  limit *= 4;
  draw();
};
draw();
