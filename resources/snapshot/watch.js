// Tells Python, once after each snapshot, that the page has changed and settled again.

const state = (window.clewState ??= { token: Math.random().toString(36).slice(2) });
const QUIET = 400;
const RESTLESS = 2500; // a page that never goes quiet is reported after this long
const OPTIONS = { childList: true, characterData: true, subtree: true, attributeFilter: ["class", "style", "hidden", "open"] };

let watcher = null;
let firstChange = null;
let lastChange = 0;
let reported = false;
let readerActed = false;
let lastLook = 0;

const observer = new MutationObserver(noteChange);

function noteChange() {
  lastChange = performance.now();
  if (reported || firstChange !== null) return;
  firstChange = lastChange;
  setTimeout(reportWhenSettled, QUIET);
}

function reportWhenSettled() {
  const now = performance.now();
  if (now - lastChange < QUIET && now - firstChange < RESTLESS) return setTimeout(reportWhenSettled, QUIET);
  // Until the next snapshot nothing more needs watching, so a restless page costs nothing.
  observer.disconnect();
  firstChange = null;
  reported = true;
  report();
}

function report() {
  watcher?.changed(readerActed);
  readerActed = false;
}

state.watch = (roots) => {
  reported = false;
  for (const root of roots) observer.observe(root, OPTIONS);
};

for (const type of ["load", "transitionend"]) document.addEventListener(type, noteChange, true);
addEventListener("resize", noteChange); // a background tab gets its width late

for (const type of ["wheel", "keydown", "pointerdown"]) {
  addEventListener(type, (event) => {
    if (!event.isTrusted || readerActed) return;
    readerActed = true;
    // A change that Python is holding back now matters to the reader. Say so at most once a second.
    if (reported) setTimeout(() => reported && report(), 1000);
  }, { capture: true, passive: true });
}

// Just before an app changes its address, note which text belongs to the old one.
window.navigation?.addEventListener("navigate", (event) => {
  const now = performance.now();
  const justRendered = observer.takeRecords().length > 0;
  if (justRendered) noteChange();
  const changedUnseen = firstChange !== null && now - lastChange > QUIET / 2;
  if (changedUnseen && event.navigationType === "push" && event.destination.sameDocument && now - lastLook > 2000) {
    lastLook = now;
    state.look?.();
  }
});

new QWebChannel(qt.webChannelTransport, (channel) => {
  watcher = channel.objects.watcher;
  if (reported) report();
});
// The first snapshot must not wait for a slow image or advert to finish loading.
observer.observe(document, OPTIONS);
noteChange();
