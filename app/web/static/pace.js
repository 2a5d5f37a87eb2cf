// The three times of a table, as the lobby and the host's sheet edit them.

import { h } from "./dom.js";

const TIMES = {
  turn: ["Seconds for a turn", 1],
  secret: ["Seconds for each secret call", 1],
  bot: ["Seconds before a bot speaks", 0],
};

export const paceFields = (pace, changed) =>
  Object.entries(TIMES).map(([key, [text, least]]) => {
    const onchange = ({ target }) => target.reportValidity() && changed({ [key]: Number(target.value) });
    const limits = { min: Math.min(least, pace[key]), step: "any", required: true };
    return h("label.field", {}, text, h("input", { type: "number", name: key, value: pace[key], "data-key": key, ...limits, onchange }));
  });
