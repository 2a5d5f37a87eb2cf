// Hand signs, by the names that guides give them. Each is palms and fingers, drawn as thick lines.

import { drawing, h, title } from "/static/dom.js";

const SIGNS = {
  gun: ["M20 39v7", "M26 32H58M26 39H56M16 32L19 12M28 46h6M27 53h5"],
  wings: ["M19 42l1 3M45 42l-1 3", "M25 46L37 38M39 46L27 38M21 34L21 14M17 35L11 16M14 38L5 24M13 43L3.5 36M43 34L43 14M47 35L53 16M50 38L59 24M51 43L60.5 36"],
  t: ["M32 47v5", "M6 13H58M8 19H30M25 46V30M32 44V22M39 46V27M24 54L17 45"],
  "thumb up": ["M24 38v8", "M22 32L27 10M30 32H47M30 39H48M30 46H47M30 53H44"],
  "thumb down": ["M24 26v-8", "M22 32L27 54M30 32H47M30 25H48M30 18H47M30 11H44"],
};

export function drawSign({ name, text, means }) {
  const [palms, fingers] = SIGNS[name] ?? [];
  return h("div.sign", {},
    palms && drawing("-2 0 68 64", "hand", { "palm-edge": palms, "finger-edge": fingers, palm: palms, finger: fingers }),
    h("p", {}, h("b", {}, `${title(name)}: ${means}`), h("small", {}, text)));
}
