for (const holder of document.querySelectorAll(".heat")) {
  const tested = rowsWhere({ dataset: holder.dataset.dataset, split: "test", tuned: true });
  const distinct = (name, rows) => [...new Set(rows.map((row) => valueOf(name, row)))];
  const relations = distinct("versus", tested).sort();
  const menu = element("select", { name: `versus-${holder.dataset.dataset}` }, ...relations.map((name) => new Option(name, name, name === "all", name === "all")));
  const map = element("div");

  function heatTable(rows, chance) {
    const [contexts, weightings] = [distinct("context", rows), distinct("weighting", rows)];
    const key = (...names) => names.join(" ");
    const figures = new Map(rows.map((row) => [key(...["measure", "context", "weighting"].map((name) => valueOf(name, row))), valueOf("AP@all", row)]));
    const reach = Math.max(0.01, ...[...figures.values()].map((figure) => Math.abs(figure - chance) || 0));

    function cell(figure) {
      const made = element("td", { className: "number" }, figure?.toFixed(2).replace(/^0/, "") ?? "");
      made.style.background = `hsl(${figure > chance ? 207 : 10} 70% ${100 - (42 * Math.abs(figure - chance)) / reach}%)`;
      return made;
    }

    const top = element("tr", {}, element("th"), ...contexts.map((name) => element("th", { colSpan: weightings.length }, name)));
    const header = tableRow("th", ["measure", ...contexts.flatMap(() => weightings)]);
    const body = distinct("measure", rows).sort().map((measure) => {
      const cells = contexts.flatMap((context) => weightings.map((weighting) => cell(figures.get(key(measure, context, weighting)))));
      return element("tr", {}, element("td", {}, measure), ...cells);
    });
    return element("table", {}, element("thead", {}, top, header), element("tbody", {}, ...body));
  }

  function draw() {
    const rows = tested.filter((row) => valueOf("versus", row) === menu.value);
    const chance = valueOf("chance", rows[0]);
    const inSpaces = rows.filter((row) => valueOf("context", row));
    const others = rows.filter((row) => !valueOf("context", row)).sort((a, b) => valueOf("AP@all", b) - valueOf("AP@all", a));
    const listed = others.map((row) => `${valueOf("measure", row)} ${valueOf("AP@all", row)?.toFixed(2)}`).join(", ");
    map.replaceChildren(
      element("div", { className: "scroll", tabIndex: 0 }, inSpaces.length ? heatTable(inSpaces, chance) : ""),
      element("p", {}, `Against ${menu.value}, chance is ${chance.toFixed(2)}.`, listed && ` With no space: ${listed}.`),
    );
  }

  menu.onchange = draw;
  holder.append(element("p", { className: "controls" }, element("label", {}, "Hypernyms versus ", menu)), map);
  drawOnShow(draw);
}
