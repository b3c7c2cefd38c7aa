// Steps through each game of the page. The keys act on the game that was last clicked.
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", f: "flip" };
// The SVG elements of all games. A frame is its parent's number, its position, and for each side of the board the
// changes that turn the picture of the frame before it into its own.
const elements = [];
let active = null;

function picture(frames, number, flipped) {
  const shown = [];
  for (const [, , upright, turned] of frames.slice(0, number + 1)) {
    for (const change of flipped ? turned : upright) shown.splice(...change);
  }
  return shown.map((place) => elements[place]).join("<");
}

for (const game of document.querySelectorAll(".game")) {
  const data = JSON.parse(game.querySelector("script").textContent);
  for (const element of data.elements) elements.push(element);
  const { frames } = data;
  const list = game.querySelector(".moves");
  const columns = [...game.querySelectorAll(".graph rect")];
  let ply = 0;

  const parent = (number) => frames[number][0];
  // A line's frames follow one another, and the main line comes first.
  const next = (number) => (frames[number + 1]?.[0] === number ? number + 1 : number);
  const end = (number) => {
    while (next(number) !== number) number += 1;
    return number;
  };
  const mainEnd = end(0);

  const moveCursor = () => {
    let main = ply;
    while (main > mainEnd) main = parent(main);
    const column = main && columns.find(({ dataset }) => Number(dataset.ply) >= main);
    const x = column ? column.x.baseVal.value + column.width.baseVal.value / 2 : 0;
    game.querySelector(".cursor")?.setAttribute("transform", `translate(${x})`);
  };
  const show = (wanted) => {
    ply = wanted;
    game.querySelector(".board").innerHTML = picture(frames, ply, "flipped" in game.dataset);
    game.querySelector("figcaption").textContent = frames[ply][1];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = list.querySelector(`[data-ply="${ply}"]`);
    move?.setAttribute("aria-current", "step");
    if (move || list.dataset.scrolled) {
      list.scrollTop = move ? move.offsetTop - list.clientHeight / 2 : 0;
      list.dataset.scrolled = "yes"; // scrolling lays the page out, which is slow while many games are loading
    }
    moveCursor();
  };
  const go = (where) => {
    if (where === "flip") game.toggleAttribute("data-flipped");
    show({ first: 0, previous: parent(ply), next: next(ply), last: end(ply), flip: ply }[where]);
  };

  show(0);
  active ??= go;
  game.addEventListener("click", ({ target }) => {
    active = go;
    const { dataset } = target.closest("[data-go], [data-ply]") ?? target;
    if (dataset.go) go(dataset.go);
    if (dataset.ply) show(Number(dataset.ply));
  });
}

document.addEventListener("keydown", (event) => {
  if (KEYS[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    active(KEYS[event.key]);
  }
});
