import { el, icon, on, send } from "../shared/bridge.js";
import { dayName, emptyState, grouped, iconButton, redraw, searchField } from "./parts.js";

let downloads = [];
const [search, query] = searchField("Search downloads", draw);
const list = el("div", { id: "results" });
const clear = el("button", { id: "clear", title: "The files stay on disk", onclick: () => send("downloads.clear") }, "Clear list");

function size(bytes) {
  const units = ["bytes", "KB", "MB", "GB", "TB"];
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toLocaleString(undefined, { maximumFractionDigits: amount < 100 ? 1 : 0 })} ${units[power]}`;
}

function status(item) {
  const progress = item.size > 0 ? `${size(item.received)} of ${size(item.size)}` : size(item.received);
  const said = {
    running: progress,
    paused: `Paused, ${progress}`,
    done: size(item.size),
    missing: "Moved or deleted",
    cancelled: "Cancelled",
    failed: item.problem ? `Failed: ${item.problem}` : "Failed",
  }[item.state];
  return [said, item.site].filter(Boolean).join("  ·  ");
}

const isActive = (item) => item.state === "running" || item.state === "paused";

function progressBar(item) {
  return el("progress", { "aria-label": "Progress", max: item.size > 0 && item.size, value: item.size > 0 && item.received });
}

function drawRow(item) {
  const act = (action) => () => send("downloads.act", { id: item.id, action });
  const done = item.state === "done";
  return el("li", { class: `row download ${item.state}`, "data-key": item.id },
    el("span", { class: "tile" }, icon(item.state === "failed" ? "warning" : "file")),
    el("div", { class: "what" },
      el("div", { class: "line" }, el(done ? "button" : "span", { class: "title ellipsis", title: item.path, onclick: done && act("open") }, item.name)),
      el("div", { class: "status muted ellipsis" }, status(item)),
      isActive(item) && progressBar(item)),
    item.state === "running" && iconButton("pause", "Pause", act("pause")),
    item.state === "paused" && iconButton("play", "Resume", act("resume")),
    done && iconButton("folder", "Show in folder", act("reveal")),
    !done && !isActive(item) && item.canRetry && iconButton("reload", "Download again", act("retry")),
    isActive(item) ? iconButton("close", "Cancel", act("cancel")) : iconButton("close", "Remove from the list", act("remove")));
}

function draw() {
  const wanted = query.value.trim().toLowerCase();
  const shown = downloads.filter((item) => `${item.name} ${item.site}`.toLowerCase().includes(wanted));
  clear.disabled = downloads.every(isActive);
  if (shown.length) redraw(list, ...grouped(shown, (item) => dayName(item.at), drawRow));
  else if (wanted) redraw(list, emptyState("search", "Nothing matches", "Try another part of the name."));
  else redraw(list, emptyState("download", "No downloads yet", "Files that you download appear here."));
}

on("downloads.list", ({ items }) => {
  downloads = items;
  draw();
});

// Updating in place keeps the buttons under the pointer alive between press and release.
on("downloads.progress", ({ items }) => {
  for (const update of items) {
    const item = downloads.find(({ id }) => id === update.id);
    const row = list.querySelector(`[data-key="${update.id}"]`);
    if (!item || !row || !isActive(item)) continue;
    Object.assign(item, update);
    row.querySelector(".status").textContent = status(item);
    row.querySelector("progress").replaceWith(progressBar(item));
  }
});

export function mountDownloads(page) {
  page.append(
    el("header", {}, el("h1", {}, "Downloads"),
      el("button", { class: "quiet", onclick: () => send("downloads.folder") }, "Open the folder"), clear),
    search, list);
}
