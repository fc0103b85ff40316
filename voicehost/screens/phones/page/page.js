// Keeps the page in step with the host, and sends what is tapped or typed.

import { jumpToLatest } from "./captions.js";
import { byId } from "./dom.js";
import { clearSecret, draw } from "./draw.js";
import { changeUnderFingers, isUnsafe } from "./fingers.js";
import { stayAwake } from "./screen.js";
import { complain, post } from "./send.js";
import { holdToTalk } from "./talk.js";
import { closeForm, openForm } from "./write.js";

const VERSION = 2;
const LONGEST_WAIT_MS = 20000;
const RETRY_MS = 1500;
const DOUBLE_TAP_MS = 500;

let state = null;
let following = new AbortController();
// The words on the button that was just pressed, while a second tap would be a slip.
let settling = null;
// What this phone has chosen for itself. The back is open for one deal only.
const own = { choosingSeat: false, watching: "watching" in sessionStorage, backOpenFor: null, menu: null };

const stopTalking = holdToTalk(byId("talk"), {
  answers: true,
  say: (words) => (byId("talk-status").textContent = words),
  complain,
  send: async (samples, rate) => complain((await post(`/talk?rate=${rate}&moment=${state?.moment}`, samples)).refusal),
});

function redraw() {
  if (state) draw(state, own);
  markButtons();
}

function markButtons() {
  byId("answer").readOnly = settling !== null;
  for (const button of byId("table").querySelectorAll("button:not(#talk)")) {
    const isSettling = settling !== null && button.textContent !== settling;
    button.setAttribute("aria-disabled", isSettling || (!button.form && isUnsafe(button)));
  }
}

function showDoor() {
  state = null;
  clearSecret();
  closeForm();
  stopTalking();
  byId("menu").close();
  byId("table").hidden = true;
  byId("door").hidden = false;
}

function take(fresh) {
  if (fresh.seat !== state?.seat) own.choosingSeat = false;
  if (fresh.deal !== state?.deal) byId("answer").value = "";
  if (fresh.run !== state?.run) own.backOpenFor = null;
  if (!fresh.may_talk || fresh.deal !== state?.deal) stopTalking("Too late: the game has moved on.");
  state = fresh;
}

function watch(watching) {
  own.watching = watching;
  if (watching) sessionStorage.watching = "yes";
  else delete sessionStorage.watching;
}

async function fetchState(after, signal) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, LONGEST_WAIT_MS);
  signal.addEventListener("abort", abort);
  try {
    const response = await fetch(`/state?after=${after}`, { signal: request.signal });
    if (response.status === 401) return null;
    if (!response.ok) throw new Error(response.statusText);
    return await response.json();
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

// Starts afresh each time, as a request made before the phone slept may never be answered.
async function follow() {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  let after = "";
  while (!signal.aborted) {
    try {
      const fresh = await fetchState(after, signal);
      if (signal.aborted) return;
      byId("offline").hidden = true;
      if (fresh === null) return showDoor();
      if (fresh.version !== VERSION) return location.reload();
      take(fresh);
      after = fresh.revision;
      byId("door").hidden = true;
      byId("table").hidden = false;
      changeUnderFingers(() => draw(state, own), markButtons);
      markButtons();
      stayAwake();
    } catch {
      if (signal.aborted) return;
      byId("offline").hidden = state?.phase === "saved";
      after = "";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function join(code) {
  byId("code-problem").textContent = (await post("/join", { code: code.replace(/\D/g, "") })).refusal ?? "";
  follow();
}

function joinByLink() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", "/");
  return code ? join(code) : follow();
}

// Returns whether the host took it.
async function act({ action, seat, text }) {
  const { refusal } = await post("/act", { action, seat, text, moment: state.moment });
  complain(refusal);
  return !refusal;
}

// The second half of a double tap must neither count again nor land on whatever has taken the button's place.
async function once(words, work) {
  if (settling !== null) return;
  settling = words;
  const done = work();
  redraw();
  await Promise.all([done, new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS))]);
  settling = null;
  redraw();
}

function press({ id, dataset }) {
  own.menu = dataset.menu ?? null;
  if (dataset.action === "write") {
    return openForm(state).then(complain);
  } else if (id === "change-seat") {
    own.choosingSeat = byId("seats").hidden;
  } else if (id === "turn-card") {
    own.backOpenFor = own.backOpenFor === state.deal ? null : state.deal;
  } else if (id === "watch" || dataset.action === "sit") {
    own.choosingSeat = false;
    watch(id === "watch");
  } else if (dataset.action === "ready") {
    own.backOpenFor = null;
  }
  return dataset.action && act(dataset);
}

byId("table").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.id === "latest") jumpToLatest();
  else if (button && !button.form && button.id !== "talk" && !isUnsafe(button)) once(button.textContent, () => press(button));
});

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  once("", async () => {
    if (await act({ action: "say", text: byId("answer").value })) byId("answer").value = "";
  });
});

byId("menu").addEventListener("cancel", () => (own.menu = null));

byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  join(byId("code").value);
});

document.addEventListener("visibilitychange", () => {
  own.backOpenFor = null;
  redraw();
  if (!document.hidden) follow();
});
addEventListener("online", follow);
addEventListener("hashchange", joinByLink);
joinByLink();
