// The side panel's frame: three views under one row of tabs.

import { on, send } from "../shared/bridge.js";
import * as chat from "./chat.js";
import * as context from "./context.js";
import { iconButton } from "./controls.js";
import * as graph from "./graph.js";
import { openSavedChats } from "./saved.js";
import { closeSheet } from "./sheet.js";

const views = Object.fromEntries(
  Object.entries({ chat, context, graph }).map(([name, view]) => [name, view.mount(document.getElementById(name))]),
);
const names = Object.keys(views);
let current = "chat";

function show(name) {
  closeSheet();
  if (name !== current) views[current].hide();
  current = name;
  for (const other of names) {
    const tab = document.getElementById(`tab-${other}`);
    tab.setAttribute("aria-selected", other === name);
    tab.tabIndex = other === name ? 0 : -1;
    document.getElementById(other).hidden = other !== name;
  }
  views[name].show();
}

names.forEach((name, index) => {
  const tab = document.getElementById(`tab-${name}`);
  tab.addEventListener("click", () => show(name));
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const next = names.at((index + step) % names.length);
    show(next);
    document.getElementById(`tab-${next}`).focus();
  });
});

document.querySelector(".panel-actions").append(
  iconButton("plus", "New chat", () => {
    show("chat");
    send("chat.new");
  }),
  iconButton("history", "Saved chats", () => {
    show("chat");
    openSavedChats();
  }),
  iconButton("close", "Close the panel", () => send("panel.close")),
);

on("panel.show", ({ view }) => show(view ?? current));
on("panel.hide", () => views[current].hide());
show(current);
