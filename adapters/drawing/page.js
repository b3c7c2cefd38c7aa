// Steps through each game of the page. The keys act on the game that was last clicked.
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
let active = null;

for (const game of document.querySelectorAll(".game")) {
  const frames = game.querySelectorAll("template");
  const list = game.querySelector(".moves");
  let ply = 0;

  const show = (wanted) => {
    ply = Math.max(0, Math.min(frames.length - 1, wanted));
    game.querySelector(".board").replaceChildren(frames[ply].content.cloneNode(true));
    game.querySelector("figcaption").textContent = frames[ply].dataset.position;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = list.querySelector(`[data-ply="${ply}"]`);
    move?.setAttribute("aria-current", "step");
    list.scrollTop = move ? move.offsetTop - list.clientHeight / 2 : 0;
  };
  const go = (where) => show({ first: 0, previous: ply - 1, next: ply + 1, last: frames.length - 1 }[where]);

  active ??= go;
  game.addEventListener("click", ({ target }) => {
    active = go;
    if (target.dataset.go) go(target.dataset.go);
    if (target.dataset.ply) show(Number(target.dataset.ply));
  });
}

document.addEventListener("keydown", (event) => {
  if (KEYS[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    active(KEYS[event.key]);
  }
});
