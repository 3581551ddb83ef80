// This script only shows what svmstudio has worked out. Text goes in as text nodes, never as HTML.

const REACH = 22; // How near to a point, in pixels, a finger or the pointer must be.
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const INVITATION = [
  ["Hover over a point, or tap it"],
  ["Click it to follow it as the slider moves. The arrow keys on the figure also go from point to point."],
];
const byId = (id) => document.getElementById(id);
const [figure, slider, ring, play] = ["figure", "slider", "ring", "play"].map(byId);
const phone = matchMedia("(max-width: 600px), (max-height: 500px)");

const packed = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const page = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

let frame, places, size; // What is on show.
let chosen = null; // The point that was clicked, tapped or reached by key. It stays while the slider moves.
let hovered = null;
let timer = null;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const unbroken = (text) => text.replaceAll(" = ", "\u00a0=\u00a0");

// A name that has a formula in it comes as a picture.
function written(text) {
  if (!Object.hasOwn(page.typeset, text)) return unbroken(text);
  const { svg, height, descent } = page.typeset[text];
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return Object.assign(element("img"), { src, alt: text, style: `height:${height}em;vertical-align:${-descent}em` });
}

function showList(id, entries) {
  const items = entries.map(([name, value, meaning]) =>
    Object.assign(element("div", element("dt", name), element("dd", written(value))), { title: meaning }),
  );
  byId(id).replaceChildren(...items);
}

function showFrame() {
  frame = page.frames[slider.valueAsNumber];
  const layout = frame.figures.at(phone.matches ? -1 : 0);
  let line = 0;
  const source = layout.lines.map((step) => page.lines[(line += step)]).join("\n");
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  svg.querySelector("title")?.remove(); // A browser would show it as a tooltip over every point.
  byId("picture").replaceChildren(svg);
  places = page.places[layout.places];
  size = svg.viewBox.baseVal;
  figure.style.setProperty("--aspect", size.width / size.height);
  slider.setAttribute("aria-valuetext", frame.label);
  byId("value").textContent = frame.label;
  byId("remark").textContent = frame.remark;
  byId("model").textContent = unbroken(frame.model);
  showList("numbers", frame.numbers);
  showPoint();
}

function showPoint() {
  const point = hovered ?? chosen;
  ring.hidden = !(point in places);
  const [name, place] = ring.hidden ? INVITATION : page.points[point];
  byId("point-name").replaceChildren(...name.map(written));
  byId("point-place").replaceChildren(...place.map(written));
  const values = (!ring.hidden && frame.values[point]) || [];
  showList("point-values", values.map((value, at) => [page.columns[at][0], value, page.columns[at][1]]));
  if (!ring.hidden) {
    ring.style.left = `${(100 * places[point][0]) / size.width}%`;
    ring.style.top = `${(100 * places[point][1]) / size.height}%`;
  }
}

// The nearest point within reach, or several if they lie on top of each other.
function pointsUnder(event) {
  const box = figure.getBoundingClientRect();
  const scale = box.width / size.width;
  const distance = (point) =>
    Math.hypot(box.left + scale * places[point][0] - event.clientX, box.top + scale * places[point][1] - event.clientY);
  const points = Object.keys(places);
  const least = Math.min(REACH, ...points.map(distance));
  return points.filter((point) => distance(point) <= least);
}

function hover(point) {
  if (point !== hovered) {
    hovered = point;
    showPoint();
  }
}

function choose(point) {
  [chosen, hovered] = [point, null];
  showPoint();
}

function stop() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function start() {
  if (slider.value === slider.max) slider.value = 0;
  showFrame();
  play.textContent = "Pause";
  timer = setInterval(() => {
    slider.stepUp();
    showFrame();
    if (slider.value === slider.max) stop();
  }, 1000 / page.rate);
}

figure.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") return;
  const under = pointsUnder(event);
  hover(under.includes(chosen) ? chosen : (under[0] ?? null));
});
figure.addEventListener("pointerleave", () => hover(null));
figure.addEventListener("click", (event) => {
  const under = pointsUnder(event);
  choose(under[(under.indexOf(chosen) + 1) % under.length] ?? null);
});
figure.addEventListener("keydown", (event) => {
  if (event.key === "Escape") choose(null);
  if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const order = Object.keys(places).sort((one, other) => places[one][0] - places[other][0]);
  const from = order.includes(chosen) ? order.indexOf(chosen) : STEPS[event.key] > 0 ? -1 : 0;
  choose(order.at((from + STEPS[event.key]) % order.length) ?? null);
});
slider.addEventListener("input", () => {
  stop();
  showFrame();
});
play.addEventListener("click", () => (timer ? stop() : start()));
phone.addEventListener("change", showFrame);

slider.max = page.frames.length - 1;
slider.value = page.opening;
slider.disabled = play.disabled = false;
byId("first").textContent = page.frames[0].label;
byId("last").textContent = page.frames.at(-1).label;
byId("help").textContent = page.help;
showFrame();
