"use strict";
/**
 * A cell's text opens with its name and value. A null stands for threads that are left out. Pointing at a cell outlines
 * those of its group that share a thread with it.
 * @typedef {[x: number, y: number, width: number, height: number, text: string, sentence: number, threads: (number | null)[], group: number]} Cell
 */
/** @typedef {{ who: string, grid: number[], block: number[], sentences: string[], cells: Cell[] }} Picture */

const slides = [...document.querySelectorAll("section")];
const links = [...document.querySelectorAll("nav a")];
const [previous, next] = /** @type {HTMLButtonElement[]} */ (["previous", "next"].map((id) => document.getElementById(id)));
const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));
let current = 0;

function show() {
  current = Math.min(Math.max((parseInt(location.hash.slice(1)) || 1) - 1, 0), slides.length - 1);
  slides.forEach((slide, i) => (slide.hidden = i !== current));
  links.forEach((link) => link.removeAttribute("aria-current"));
  links[current].setAttribute("aria-current", "page");
  links[current].scrollIntoView({ block: "nearest", inline: "center" });
  previous.disabled = current === 0;
  next.disabled = current === slides.length - 1;
  tip.hidden = true;
  showMarkedLine();
}

// Only the listing scrolls, and not the page.
function showMarkedLine() {
  const line = slides[current].querySelector("section:not(.asking) .marked");
  const listing = line?.parentElement;
  if (line && listing) listing.scrollTop += line.getBoundingClientRect().bottom - listing.getBoundingClientRect().bottom + 40;
}

/** @param {number} index */
function go(index) {
  if (index < 0 || index >= slides.length) return;
  location.hash = String(index + 1);
  show();
}

// Going on from a hidden answer shows it first.
function forward() {
  if (slides[current].classList.contains("asking")) slides[current].classList.remove("asking");
  else go(current + 1);
  showMarkedLine();
}

/**
 * "7", or "(3,1)".
 * @param {number} number
 * @param {number[]} extent
 */
function spell(number, extent) {
  const index = extent.map((size, axis) => Math.floor(number / count(extent.slice(0, axis))) % size);
  return index.length === 1 ? `${index}` : `(${index})`;
}

/** @param {number[]} extent */
function count(extent) {
  return extent.reduce((a, b) => a * b, 1);
}

/** @param {HTMLElement} slide */
function listen(slide) {
  const source = slide.querySelector("script")?.textContent ?? "";
  if (!source) return;
  const picture = /** @type {SVGSVGElement} */ (slide.querySelector("figure svg"));
  const [others, own] = [1.5, 3].map((width) => {
    const ring = picture.appendChild(document.createElementNS(picture.namespaceURI, "path"));
    ring.setAttribute("class", "ring");
    ring.setAttribute("stroke-width", String(width));
    return ring;
  });
  /** @param {Cell[]} cells */
  const outline = (cells) => cells.map(([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
  /** @type {Picture} */
  let data;
  /** @type {Cell | undefined} */
  let pointed;

  /** @param {Cell} cell */
  function describe(cell) {
    const [, , , , text, sentence, threads, group] = cell;
    const size = count(data.block);
    /** @param {number | null} thread */
    const name = (thread) =>
      thread === null
        ? "…"
        : data.who.replace("$1", spell(Math.floor(thread / size), data.grid)).replace("$2", spell(thread % size, data.block));
    const [first, ...rest] = text.split("\n");
    const heading = document.createElement("b");
    heading.textContent = first;
    tip.replaceChildren(heading, [...rest, data.sentences[sentence], ...threads.map(name)].join("\n"));
    // Where threads are left out, an outline would pass for all their cells and be only some.
    const peers = data.cells.filter((other) => other[7] === group);
    const known = peers.every((other) => !other[6].includes(null));
    others.setAttribute("d", outline(peers.filter((other) => known && other[6].some((thread) => threads.includes(thread)))));
    own.setAttribute("d", outline([cell]));
  }

  function leave() {
    tip.hidden = true;
    pointed = undefined;
    for (const ring of [others, own]) ring.removeAttribute("d");
  }

  /** @param {PointerEvent} event */
  function point(event) {
    data ??= JSON.parse(source);
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    const cell = data.cells.find(([x, y, width, height]) => at.x >= x && at.x < x + width && at.y >= y && at.y < y + height);
    if (!cell) return leave();
    if (cell !== pointed || tip.hidden) describe((pointed = cell));
    tip.hidden = false;
    tip.style.left = Math.max(0, Math.min(event.clientX + 18, innerWidth - tip.offsetWidth - 8)) + "px";
    const below = event.clientY + 18;
    tip.style.top = (below + tip.offsetHeight < innerHeight ? below : event.clientY - 18 - tip.offsetHeight) + "px";
  }

  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point);
  // A finger leaves as soon as it has tapped.
  picture.addEventListener("pointerleave", (event) => event.pointerType === "touch" || leave());
}

slides.forEach(listen);
document.querySelectorAll("svg").forEach((picture) => picture.setAttribute("preserveAspectRatio", "xMinYMin"));
document.querySelectorAll(".reveal").forEach((button) => button.addEventListener("click", forward));
previous.addEventListener("click", () => go(current - 1));
next.addEventListener("click", forward);
addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowRight" || event.key === "PageDown") forward();
  else if (event.key === "ArrowLeft" || event.key === "PageUp") go(current - 1);
  else return;
  event.preventDefault();
});
show();
