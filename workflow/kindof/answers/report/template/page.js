// Users' words reach the page only as text nodes.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function tableRow(tag, cells) {
  const figure = (cell) => element(tag, { className: "number" }, cell.toFixed(3));
  return element("tr", {}, ...cells.map((cell) => (typeof cell === "number" ? figure(cell) : element(tag, {}, cell ?? ""))));
}

// Going back restores what the menus show after the scripts have run, so whatever they filter is drawn again.
function drawOnShow(draw) {
  draw();
  addEventListener("pageshow", () => setTimeout(draw));
}

// Paper has nothing to click.
let closed = [];
addEventListener("beforeprint", () => {
  closed = [...closed, ...document.querySelectorAll("details:not([open])")];
  for (const details of closed) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of closed.splice(0)) details.open = false;
});
