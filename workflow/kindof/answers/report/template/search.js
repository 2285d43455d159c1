{
  const MOST_ROWS = 30;
  const box = document.getElementById("search");
  const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[\s_-]+/g, " ").trim();
  const keys = answers.map((row) => [folded(row.term), folded(row.hypernym)]);

  // The term itself comes first, then its kinds, and then the terms that hold the text.
  function closeness([term, hypernym], wanted) {
    return [term === wanted, hypernym === wanted, term.includes(wanted)].indexOf(true);
  }

  function draw() {
    const wanted = folded(box.value);
    const ranks = keys.map((key) => (wanted ? closeness(key, wanted) : -1));
    const rows = [0, 1, 2].flatMap((rank) => answers.filter((_, at) => ranks[at] === rank));
    const header = tableRow("th", ["term", "is a kind of", "confidence", "basis", "sentence", "document"]);
    const body = rows.slice(0, MOST_ROWS).map((row) => tableRow("td", Object.values(row)));
    const parts = rows.length ? [element("thead", {}, header), element("tbody", {}, ...body)] : [];
    document.getElementById("search-table").replaceChildren(...parts);
    const count = rows.length > MOST_ROWS ? `The first ${MOST_ROWS} of ${rows.length} answers.` : "";
    const none = "No main term matches; ask kindof hypernyms.";
    document.getElementById("search-count").textContent = wanted && !rows.length ? none : count;
  }

  box.oninput = draw;
  drawOnShow(draw);
}
