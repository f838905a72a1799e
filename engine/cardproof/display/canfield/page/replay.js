"use strict";
const STEP_MILLISECONDS = 1100;
const SLIDE_MILLISECONDS = 350;

const byId = (id) => document.getElementById(id);
const lines = JSON.parse(byId("lines").textContent);
const cards = new Map([...byId("cards").children].map((card) => [card.dataset.card, card]));
const keepsStill = matchMedia("(prefers-reduced-motion: reduce)");
let frames = [];
let unit = "";
let at = 0;
let timer = null;

function layOut(frame, slides) {
  for (const [name, x, y, isFaceUp] of frame.cards) {
    const card = cards.get(name);
    const from = card.style.transform;
    card.style.transform = `translate(${x}px, ${y}px)`;
    card.classList.toggle("down", !isFaceUp);
    card.classList.toggle("moved", frame.moved.includes(name));
    byId("cards").append(card); // SVG stacks by order
    if (slides && from !== card.style.transform) {
      card.animate({ transform: [from, card.style.transform] }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
    }
  }
  // These two are drawn by cardproof, and hold none of the user's text.
  byId("labels").innerHTML = frame.labels;
  byId("arrow").innerHTML = frame.arrow ?? "";
  byId("cards").ownerSVGElement.setAttribute("aria-label", frame.board);
}

function show(step) {
  const last = frames.length - 1;
  const previous = at;
  at = Math.max(0, Math.min(step, last));
  const frame = frames[at];
  layOut(frame, Math.abs(at - previous) === 1 && !keepsStill.matches);
  byId("move").textContent = frame.text;
  byId("note").textContent = frame.note ? `(${frame.note})` : "";
  byId("count").textContent = `${unit} ${frame.number} of ${frames[last].number}`;
  byId("blame").textContent = frame.blame ?? "";
  byId("money").textContent = frame.money;
  byId("slider").value = at;
  byId("slider").setAttribute("aria-valuetext", `${unit} ${frame.number}: ${frame.text}`);
  // A button that was really disabled would drop the keyboard's focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", at === last);
  const list = byId("steps");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = list.children[at - 1];
  item?.setAttribute("aria-current", "step");
  list.scrollTop = item ? item.offsetTop - list.clientHeight / 2 : 0;
  if (at === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== null) return pause();
  timer = setInterval(() => show(at + 1), STEP_MILLISECONDS);
  byId("play").textContent = "Pause";
  show(at === frames.length - 1 ? 0 : at + 1);
}

function goTo(step) {
  pause();
  show(step);
}

function withBoardInView(action) {
  return (event) => {
    action(event);
    byId("player").scrollIntoView({ block: "nearest" });
  };
}

function button(text, onClick) {
  const made = document.createElement("button");
  made.textContent = text;
  made.addEventListener("click", withBoardInView(onClick));
  return made;
}

function choose(chosen) {
  ({ frames, unit } = lines[chosen]);
  byId("title").textContent = lines[chosen].title;
  byId("slider").max = frames.length - 1;
  [...byId("choice").children].forEach((each, line) => each.setAttribute("aria-pressed", line === chosen));
  byId("steps").replaceChildren(
    ...frames.slice(1).map((frame, index) => {
      const item = document.createElement("li");
      const jump = item.appendChild(button(`${frame.text} `, () => goTo(index + 1)));
      item.value = frame.number;
      if (frame.blame) jump.appendChild(document.createElement("mark")).textContent = frame.blame;
      jump.appendChild(document.createElement("small")).textContent = frame.note;
      jump.tabIndex = -1; // the arrow keys reach every step
      return item;
    }),
  );
  at = 0;
  goTo(0);
}

const actions = {
  first: () => goTo(0),
  back: () => goTo(at - 1),
  play: playOrPause,
  next: () => goTo(at + 1),
  last: () => goTo(frames.length - 1),
};
const keys = { Home: "first", ArrowLeft: "back", p: "play", P: "play", ArrowRight: "next", End: "last" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", withBoardInView(action));
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const isSpace = event.key === " " && event.target === document.body;
  const action = actions[isSpace ? "play" : keys[event.key]];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  withBoardInView(action)();
});
// After Back, a browser may put its own value into the slider.
addEventListener("pageshow", () => setTimeout(() => show(at)));
if (lines.length > 1) byId("choice").append(...lines.map((line, index) => button(line.title, () => choose(index))));
choose(0);
