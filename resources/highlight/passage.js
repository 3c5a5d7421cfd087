// Scrolls to the first of `texts` that the page has, and highlights it. Runs in the isolated world.
// Unlike a text fragment in the URL, this works in an open tab, in single-page apps and on late content.
(texts) => {
  const NAME = "clew-passage";
  const SKIPPED = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE", "TEXTAREA"]);
  const LETTERS = /[\p{L}\p{N}]+/gu;
  // Extraction changes spaces and punctuation, so only letters and digits are compared.
  const squeeze = (text) => (text.match(LETTERS) ?? []).join("");

  const pieces = [];
  let letters = "";
  (function collect(parent) {
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE) {
        pieces.push({ node, start: letters.length });
        letters += squeeze(node.data);
      } else if (node.nodeType === Node.ELEMENT_NODE && !SKIPPED.has(node.tagName)) {
        if (node.shadowRoot) collect(node.shadowRoot);
        collect(node);
      }
    }
  })(document.body ?? document);

  function place(index) {
    const { node, start } = pieces.findLast((piece) => piece.start <= index);
    let left = index - start;
    for (const run of node.data.matchAll(LETTERS)) {
      if (left < run[0].length) return [node, run.index + left];
      left -= run[0].length;
    }
  }

  function rangeOf(text) {
    for (let at = letters.indexOf(text); text && at >= 0; at = letters.indexOf(text, at + 1)) {
      const range = new Range();
      const [lastNode, lastOffset] = place(at + text.length - 1);
      range.setStart(...place(at));
      range.setEnd(lastNode, lastOffset + 1);
      for (let parent = range.startContainer.parentElement; parent; parent = parent.parentElement) {
        if (parent.tagName === "DETAILS") parent.open = true;
      }
      if (range.getClientRects().length) return range;
    }
  }

  const wanted = texts.map(squeeze);
  let range;
  for (const text of [...wanted, ...wanted.flatMap((whole) => [whole.slice(0, 40), whole.slice(-40)])]) {
    range ??= rangeOf(text);
  }
  if (!range) return false;

  // A constructed sheet, because a strict content security policy refuses a style element.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`::highlight(${NAME}) { background-color: #ffe58a; color: #1c2026; }`);
  range.startContainer.getRootNode().adoptedStyleSheets.push(sheet);
  CSS.highlights.set(NAME, new Highlight(range));
  addEventListener("pointerdown", () => CSS.highlights.delete(NAME), { once: true });

  range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  const { top, bottom } = range.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) scrollBy({ top: top - innerHeight / 3, behavior: "instant" });
  return true;
}
