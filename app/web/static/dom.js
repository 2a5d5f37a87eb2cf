// Pages are built from nodes and never from markup, so nobody's words can become any.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An element: `h("button.chip", {onclick}, "text")`. Keys that start with `--` are CSS variables. */
export function h(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (key.startsWith("aria-")) element.setAttribute(key, value);
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** A button that keeps the focus when it is drawn again. */
export const button = (look, text, onclick, more = {}) =>
  h(`button.${look}`, { type: "button", "data-key": text, onclick, ...more }, text);

export function select(choices, chosen, attributes) {
  const options = choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", attributes, options);
}

/** Replace an element's children. The focus, and what is being typed, go to the new child with the same `data-key`. */
export function redraw(parent, ...children) {
  const old = document.activeElement;
  const key = parent.contains(old) && old.dataset.key;
  parent.replaceChildren(...present(children));
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!heir) return;
  if (old.matches("input[type=number]")) heir.value = old.value;
  heir.focus({ preventScroll: true });
}

let held = null;
addEventListener("pointerdown", ({ target }) => (held ??= target.closest("button, a, summary, label") && []), true);
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => {
    const draws = held ?? [];
    held = null;
    // A phone's click comes a moment after the finger has lifted.
    setTimeout(() => draws.forEach((draw) => draw()), 50);
  }, true);
}

/** Draw now, or after the tap that is under way: a button that moves or is replaced under the finger loses it. */
export const afterTap = (draw) => (held ? held.push(draw) : draw());

/** `redraw`, unless nothing would look different: a tap on a node that is replaced under the finger is lost. */
export function refresh(parent, ...children) {
  const drawn = h("div", {}, children).childNodes;
  const same = drawn.length === parent.childNodes.length && [...drawn].every((node, index) => node.isEqualNode(parent.childNodes[index]));
  if (!same) redraw(parent, [...drawn]);
}

export function drawing(viewBox, look, paths) {
  const make = (tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    return node;
  };
  const svg = make("svg", { viewBox, class: look, "aria-hidden": true });
  svg.append(...Object.entries(paths).map(([part, d]) => make("path", { class: part, d })));
  return svg;
}

export const label = (word) => String(word).replaceAll("_", " ");
export const title = (word) => label(word).replace(/^./, (letter) => letter.toUpperCase());

/** Somebody's words, without the controls that would turn the text around them. */
export const tame = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/** A browser may refuse storage, and the game must go on without it. */
export function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return value ?? null;
  }
}
