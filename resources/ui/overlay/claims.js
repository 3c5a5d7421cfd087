// The fact check: each claim with its verdict and sources, and a tally above the article.

import { el, icon } from "../shared/bridge.js";

const ICONS = { Verified: "check", Unverified: "info", Misleading: "warning", False: "close" };
const section = document.getElementById("claims");
const tally = el("div", { id: "verdicts" });
let verdicts = [];

document.getElementById("counts").after(tally);

function chip(tag, verdict, attributes, ...more) {
  const className = `chip verdict ${verdict.toLowerCase()}`;
  return el(tag, { class: className, ...attributes }, icon(ICONS[verdict]), verdict, ...more);
}

function sourceLink({ title, url }) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return null;
  const site = new URL(url).hostname.replace(/^www\./, "");
  const words = el("span", { class: "ellipsis" }, el("b", {}, site), ` ${title}`);
  return el("a", { class: "chip source", href: url, title: url }, icon("external"), words);
}

export function clearClaims() {
  verdicts = [];
  tally.replaceChildren();
  section.replaceChildren(
    el("h2", {}, "Fact check"),
    el("p", { class: "muted" }, "A model's reading of web search results. Open the sources before you rely on it."),
  );
  section.hidden = true;
}

export function addClaim({ text, verdict, explanation, sources }) {
  verdicts.push(verdict);
  const details = el(
    "div",
    {},
    el("p", { class: "statement", dir: "auto" }, text),
    explanation ? el("p", { class: "muted", dir: "auto" }, explanation) : null,
    el("div", { class: "sources" }, sources.map(sourceLink)),
  );
  section.append(el("div", { class: "claim" }, chip("span", verdict, {}), details));
  section.hidden = false;
  const jump = { title: "Go to the fact check", onclick: () => section.scrollIntoView({ behavior: "smooth" }) };
  const counts = Object.keys(ICONS).map((name) => [name, verdicts.filter((each) => each === name).length]);
  tally.replaceChildren(
    ...counts.filter(([, count]) => count).map(([name, count]) => chip("button", name, jump, el("b", {}, count))),
  );
}

/** Say so if a finished check found nothing to judge. */
export function noClaims() {
  if (verdicts.length) return;
  section.lastChild.textContent = "No claim in this article could be checked.";
  section.hidden = false;
}
