// Small parts that the chat's files share.

import { el, icon } from "../shared/bridge.js";

export function iconButton(name, label, onclick) {
  return el("button", { class: "icon-button", type: "button", title: label, "aria-label": label, onclick }, icon(name));
}

/** Replace a node's children, skipping false and null as `el` does. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

/** `text` as nodes, with the first occurrence of `part` highlighted. */
export function highlighted(text, part) {
  const start = part ? text.indexOf(part) : -1;
  if (start < 0) return [text];
  return [text.slice(0, start), el("mark", {}, part), text.slice(start + part.length)];
}
