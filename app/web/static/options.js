// A ruleset's options as form fields.

import { h, label, select, title } from "./dom.js";

/** The field keeps its value in `options`, unless that is the default, and then calls `changed`. */
export function optionField(option, options, changed) {
  const onchange = ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.value.trim();
    // An emptied list is a choice. Any other emptied field shows its default.
    const unset = String(value) === String(option.default ?? "") || (value === "" && option.type !== "array");
    if (unset) delete options[option.key];
    else options[option.key] = value === "" ? [] : value;
    changed();
  };
  const common = { name: `option ${option.key}`, onchange };
  const help = h("small", {}, option.help);
  if (option.type === "boolean") {
    return h("label.check", {}, h("input", { ...common, type: "checkbox", checked: option.default }), h("span", {}, title(option.key), help));
  }
  const kind = { integer: { type: "number" }, number: { type: "number", step: "any" }, array: { placeholder: option.default?.length ? "none" : "a list, with commas" } }[option.type];
  const field = option.choices
    ? select(option.choices.map((choice) => [choice, label(choice)]), option.default, common)
    : h("input", { placeholder: option.default, ...common, ...kind, value: option.default, min: option.min, max: option.max });
  return h("label.field", {}, title(option.key), field, help);
}
