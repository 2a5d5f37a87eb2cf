// The times of a table, as the lobby and the host's sheet edit them.

import { h } from "./dom.js";

const TIMES = {
  talk: ["Seconds of open talk a day", 1, 86400],
  turn: ["Seconds for a turn", 1, 86400],
  secret: ["Seconds for each secret call", 1, 86400],
  bot: ["Seconds before a bot speaks", 0, 60],
};

export const shortNightsField = (checked, changed) =>
  h("label.check", {},
    h("input", { type: "checkbox", name: "short_nights", "data-key": "short nights", checked, onchange: ({ target }) => changed(target.checked) }),
    h("span", {}, "End a night once everyone has confirmed",
      h("small", {}, "Those without a move confirm too. A model is given the same time whether or not it has one.")));

export const paceFields = (pace, openTalk, changed) =>
  Object.entries(TIMES).filter(([key]) => openTalk || key !== "talk").map(([key, [text, least, max]]) => {
    const onchange = ({ target }) => target.reportValidity() && changed({ [key]: Number(target.value) });
    const limits = { min: Math.min(least, pace[key]), max, step: "any", required: true };
    return h("label.field", {}, text, h("input", { type: "number", name: key, value: pace[key], "data-key": key, ...limits, onchange }));
  });
