// The reading view: shows what Python sends, and keeps the bar in step with it.

import { el, icon, on, send } from "../shared/bridge.js";
import { addClaim, clearClaims, noClaims } from "./claims.js";
import { markChanges, explainWith, stepThrough } from "./changes.js";
import { closeStrips, showSettings, stripButtons } from "./strips.js";

const VIEWS = { clean: "Clean", changes: "Changes", original: "Original" };
const NOTICE_ACTIONS = { choose_model: "Choose a model", attach: "Use the model" };
const $ = (id) => document.getElementById(id);
const main = document.querySelector("main");

let mode = "sanitize";
let view = "clean";
let tally = { edits: 0, flags: 0, fallbacks: 0 };
let toastTimer = 0;

function tool(name, title, onclick) {
  return el("button", { id: name, class: "icon-button", title, "aria-label": title, onclick }, icon(name));
}

function exporter(name) {
  return () => send(name, { original: shownView() === "original" });
}

function shownView() {
  return mode === "reader" ? "original" : view;
}

function showView(name = view) {
  view = name;
  for (const id of Object.keys(VIEWS)) {
    $(id).hidden = id !== shownView();
    $(`show-${id}`).setAttribute("aria-selected", id === view);
    $(`show-${id}`).tabIndex = id === view ? 0 : -1;
  }
  document.body.dataset.view = shownView();
  $("copy").disabled = $("download").disabled = !$(shownView()).querySelector(".part:not(.draft)");
}

function stepView(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const names = Object.keys(VIEWS);
  showView(names.at((names.indexOf(view) + step) % names.length));
  $(`show-${view}`).focus();
}

function setStatus(state, text, detail) {
  document.body.dataset.state = state;
  const symbol = { done: mode === "reader" ? "reader" : "check", failed: "warning", empty: "info" }[state];
  $("status").title = [text, detail].filter(Boolean).join(" · ");
  $("status").replaceChildren(
    symbol ? icon(symbol) : el("span", { class: "spinner" }),
    el("span", { class: "ellipsis" }, el("b", {}, text), detail && el("span", { class: "muted" }, ` · ${detail}`)),
  );
  $("progress").hidden = state !== "working";
}

function setProgress(fraction) {
  $("progress").firstChild.style.width = `${Math.max(4, 100 * fraction)}%`;
  $("progress").setAttribute("aria-valuenow", Math.round(100 * fraction));
}

/** `html` has been through render_markdown, which leaves nothing that runs or loads. */
function rendered(html, className = "part") {
  const node = el("div", { class: className });
  node.innerHTML = html;
  for (const block of node.children) block.dir = "auto";
  return node;
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function removeDrafts() {
  for (const draft of document.querySelectorAll(".draft")) draft.remove();
}

function clearParts() {
  tally = { edits: 0, flags: 0, fallbacks: 0 };
  for (const id of ["clean", "changes", "counts"]) $(id).replaceChildren();
}

function showCounts(counts) {
  const chips = counts.map(([technique, count]) => {
    const onclick = () => {
      showView("changes");
      stepThrough($("changes"), technique);
    };
    return el("button", { class: "chip", title: "Show the next one", onclick }, technique, el("b", {}, count));
  });
  $("counts").replaceChildren(...chips);
}

function outcome() {
  const changed = tally.edits ? counted(tally.edits, "change") : "No changes";
  return tally.flags ? `${changed}, ${tally.flags} flagged` : changed;
}

on("begin", (message) => {
  if (message.mode !== mode) closeStrips();
  mode = document.body.dataset.mode = message.mode;
  showSettings(message.settings);
  clearParts();
  clearClaims();
  $("notices").replaceChildren();
  $("error").hidden = $("nothing").hidden = true;
  setProgress(0);
  setStatus("working", "Reading the page…");
  showView();
  if (!$("strips").contains(document.activeElement)) main.focus();
});

on("article", ({ html, site, author, minutes, reasons }) => {
  explainWith(reasons);
  const facts = [author, `${minutes} min read`].filter(Boolean);
  $("byline").replaceChildren(el("b", {}, site), ...facts.map((fact) => el("span", {}, fact)));
  $("original").replaceChildren(rendered(html));
  if (mode === "reader") setStatus("done", "Reader view");
  else setStatus("working", "Sanitizing…");
  showView();
});

on("no_article", () => {
  for (const id of ["byline", "original"]) $(id).replaceChildren();
  $("nothing").replaceChildren(
    icon("reader"),
    el("h2", {}, "This page has no article"),
    el("p", {}, "Try a news story, a post or another page of prose."),
    el("button", { onclick: () => send("close") }, "Back to the page"),
  );
  $("nothing").hidden = false;
  setStatus("empty", "No article");
  showView();
});

on("progress", ({ text, fraction }) => {
  setStatus("working", text);
  setProgress(fraction ?? 0.95);
});

on("draft", ({ html }) => {
  removeDrafts();
  for (const id of ["clean", "changes"]) $(id).append(rendered(html, "part draft"));
});

on("part", ({ html, marked, changes, fallback, replaces_all, counts }) => {
  if (replaces_all) clearParts();
  removeDrafts();
  const versions = { clean: rendered(html), changes: markChanges(rendered(marked), changes) };
  for (const [id, part] of Object.entries(versions)) {
    if (fallback) {
      part.classList.add("fallback");
      part.prepend(el("div", { class: "fallback-note" }, icon("shield"), el("span", {}, fallback)));
    }
    $(id).append(part);
  }
  tally.flags += changes.filter((change) => change.flagged).length;
  tally.edits += changes.filter((change) => !change.flagged).length;
  tally.fallbacks += Boolean(fallback);
  showCounts(counts);
  showView();
});

on("claim", addClaim);

on("notice", ({ text, action }) => {
  const button = el("button", { class: "quiet", onclick: () => send(action) }, NOTICE_ACTIONS[action]);
  $("notices").append(el("div", { class: "notice" }, icon("info"), el("span", {}, text), button));
});

on("done", ({ model, checked_facts }) => {
  if (checked_facts) noClaims();
  const fallbacks = tally.fallbacks ? `, ${counted(tally.fallbacks, "part")} by rule` : "";
  setStatus("done", outcome(), model ? `by ${model}${fallbacks}` : "by rule, on this device");
});

on("error", ({ text, can_use_rules }) => {
  $("error").replaceChildren(
    el("span", {}, text),
    can_use_rules ? el("button", { id: "use-rules", onclick: () => send("use_rules") }, "Use the rules") : "",
    el("button", { id: "retry", class: "primary", onclick: () => send("retry") }, "Retry"),
  );
  $("error").hidden = false;
  setStatus("failed", "Stopped");
});

on("toast", ({ text }) => {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 1800);
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) send("close");
});

$("views").append(
  ...Object.entries(VIEWS).map(([id, title]) =>
    el("button", { id: `show-${id}`, role: "tab", "aria-controls": id, onclick: () => showView(id) }, title),
  ),
);
$("views").addEventListener("keydown", stepView);
$("tools").append(
  el("button", { id: "sanitize", class: "quiet", onclick: () => send("sanitize") }, icon("sanitize"), "Sanitize"),
  ...stripButtons($("strips")),
  tool("copy", "Copy as Markdown", exporter("copy")),
  tool("download", "Save as Markdown", exporter("save")),
  tool("close", "Close (Esc)", () => send("close")),
);
showView();
