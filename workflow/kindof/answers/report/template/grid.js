// A column's cells are indices into its sorted values, so comparing cells compares the exact figures.
const column = Object.fromEntries(columns.map((each) => [each.name, each]));
const valueOf = (name, row) => column[name].values[column[name].cells[row]];

function rowsWhere(wanted) {
  const tests = Object.entries(wanted).map(([name, value]) => [column[name].cells, column[name].values.indexOf(value)]);
  return [...columns[0].cells.keys()].filter((row) => tests.every(([cells, index]) => cells[row] === index));
}

{
  const PAGE = 25;
  const byId = (name) => document.getElementById(`grid-${name}`);
  const shown = columns.filter((each) => each.name !== "tuned");
  const menus = new Map();
  let [sortedBy, direction, first, rows] = [column["AP@all"], -1, 0, []];

  function draw() {
    const chosen = [...menus].filter(([, menu]) => menu.value !== "");
    const wanted = Object.fromEntries(chosen.map(([each, menu]) => [each.name, each.values[menu.value]]));
    const { cells } = sortedBy;
    rows = rowsWhere(wanted).sort((a, b) => (cells[a] < 0) - (cells[b] < 0) || direction * (cells[a] - cells[b]));
    const page = rows.slice(first, first + PAGE);
    byId("table").tBodies[0].replaceChildren(...page.map((row) => tableRow("td", shown.map((each) => valueOf(each.name, row)))));
    for (const each of shown) each.header.ariaSort = each !== sortedBy ? "none" : direction > 0 ? "ascending" : "descending";
    byId("previous").disabled = first === 0;
    byId("next").disabled = first + PAGE >= rows.length;
    const filters = Object.entries(wanted).map(([name, value]) => `${name} is ${value || "none"}`);
    const range = rows.length ? `Rows ${first + 1} to ${first + page.length} of ${rows.length.toLocaleString("en")}` : "No rows";
    byId("count").textContent = range + (filters.length ? `, where ${filters.join(" and ")}.` : ".");
  }

  function drawFrom(row) {
    first = row;
    draw();
  }

  function download() {
    // A spreadsheet would run a cell such as =1+1; a leading apostrophe marks it as text.
    const quoted = (cell) => (typeof cell === "string" ? `"${cell.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"` : (cell ?? ""));
    const lines = [shown.map((each) => each.name), ...rows.map((row) => shown.map((each) => valueOf(each.name, row)))];
    const file = new Blob([lines.map((line) => line.map(quoted).join(",") + "\n").join("")], { type: "text/csv" });
    element("a", { href: URL.createObjectURL(file), download: "grid.csv" }).click();
  }

  for (const each of shown) {
    const button = element("button", { type: "button" }, each.name);
    button.onclick = () => {
      direction = each === sortedBy ? -direction : each.isFigure ? -1 : 1;
      sortedBy = each;
      drawFrom(0);
    };
    each.header = element("th", { className: each.isFigure ? "number" : "" }, button);
    if (each.isFigure) continue;
    const opening = { split: "test", versus: "all" }[each.name];
    const options = each.values.map((value, index) => new Option(value || "none", index, value === opening, value === opening));
    menus.set(each, element("select", { name: each.name, onchange: () => drawFrom(0) }, new Option("any", ""), ...options));
    byId("menus").append(element("label", {}, `${each.name} `, menus.get(each)));
  }
  byId("table").tHead.append(element("tr", {}, ...shown.map((each) => each.header)));
  byId("previous").onclick = () => drawFrom(first - PAGE);
  byId("next").onclick = () => drawFrom(first + PAGE);
  byId("download").onclick = download;
  drawOnShow(draw);
}
