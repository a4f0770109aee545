// A labelled control for each kind of field that the server describes.

import { html, option } from "../desk/dom.js";
import { changed } from "./draft.js";

export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

// What is not a number goes to the server as typed, which says what is wrong with it.
const number = (text) => (text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text));

const KINDS = {
  number: ({ least, most }, value, set) =>
    html("input", { type: "number", min: least, max: most, value, oninput: ({ target }) => set(number(target.value)) }),
  layers: (_, value, set) =>
    html("input", {
      type: "text",
      value: [value].flat().join(" "),
      placeholder: "8 4, inner first",
      oninput: ({ target }) => {
        const layers = target.value.split(/[\s,/]+/).filter(Boolean).map(number);
        set(layers.length > 1 ? layers : layers[0] ?? 0);
      },
    }),
  name: ({ required }, value, set) =>
    html("input", { type: "text", maxlength: 60, required, value, oninput: ({ target }) => set(target.value) }),
  flag: (_, checked, set) => html("input", { type: "checkbox", checked, onchange: ({ target }) => set(target.checked) }),
  choice: ({ options, labels = {} }, value, set) =>
    html("select", { onchange: ({ target }) => set(target.value) },
      options.map((each) => option(each, labels[each] ?? words(each), each === value))),
};

/** `after` runs once the value is set, and returns true if the controls must be drawn again. */
export function control(holder, field, { key = "", after = () => false } = {}) {
  const set = (value) => {
    if (value === "" && field.default !== null) delete holder[field.key];
    else holder[field.key] = value;
    changed(after(value));
  };
  const input = KINDS[field.kind](field, holder[field.key] ?? field.default ?? "", set);
  input.dataset.key = `${key}${field.key}`;
  if (field.kind === "flag") return html("label", { class: "check" }, input, field.label);
  return html("label", { class: `field ${field.kind}-field` }, html("span", {}, field.label), input);
}
