// Hold to talk. The microphone is open only while a button is held, and the samples are sent when it is let go.

import { post } from "./send.js";

const LONGEST_SECONDS = 15;
const SHORTEST_SECONDS = 0.25;
// A thumb often lifts before the last word has ended.
const TAIL_MS = 200;
const MICROPHONE = { audio: { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: true } };
const TROUBLES = {
  NotAllowedError: "This page may not use the microphone. Allow it in the browser's settings for this site, or type.",
  NotFoundError: "This device has no microphone. Type instead.",
};

export const canTalk = Boolean(window.isSecureContext && navigator.mediaDevices && window.AudioWorkletNode);

let audio = null;

// Made before the first press if it can be, so that the first word is not lost while the worklet loads.
export function prepareToTalk() {
  if (audio || !canTalk) return audio;
  const context = new AudioContext();
  const node = context.audioWorklet
    .addModule("/capture.js")
    .then(() => new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" }));
  // Safari runs only what leads to the output. The node sends it silence.
  node.then((made) => made.connect(context.destination)).catch(() => (audio = null));
  return (audio = { context, node });
}

class Recording {
  pieces = [];
  length = 0;

  // Safari allows both the microphone and the sound only inside the press.
  constructor(onStart, onFull) {
    const { context, node } = prepareToTalk();
    this.context = context;
    context.resume().catch(() => {});
    this.opened = this.open(navigator.mediaDevices.getUserMedia(MICROPHONE), node, onStart, onFull);
  }

  async open(asked, loaded, onStart, onFull) {
    this.stream = await asked;
    const node = await loaded;
    if (this.closed) return this.close();
    node.port.onmessage = ({ data }) => {
      if (this.closed) return;
      if (this.length + data.length > LONGEST_SECONDS * this.context.sampleRate) return onFull();
      if (this.pieces.push(data) === 1) onStart();
      this.length += data.length;
    };
    this.source = this.context.createMediaStreamSource(this.stream);
    this.source.connect(node);
    this.context.resume().catch(() => {});
  }

  close() {
    this.closed = true;
    for (const track of this.stream?.getTracks() ?? []) track.stop();
    this.source?.disconnect();
    if (this.source) this.context.suspend().catch(() => {});
  }

  samples() {
    const all = new Int16Array(this.length);
    let at = 0;
    for (const piece of this.pieces) for (const sample of piece) all[at++] = Math.max(-1, Math.min(1, sample)) * 32767;
    return all;
  }
}

// `send` is given the samples and their rate. `answers` says that the host should keep quiet. Returns a way to cancel.
export function holdToTalk(button, { answers, send, say, complain }) {
  let recording = null;
  let told;
  let busy = false;

  function press() {
    if (busy) return;
    const own = (recording = new Recording(() => recording === own && say("Listening…"), release));
    busy = true;
    button.setAttribute("aria-pressed", true);
    complain();
    say("One moment…");
    own.opened.catch(({ name }) => recording === own && cancel(TROUBLES[name] ?? "The microphone won't start. Type instead."));
    told = post("/act", { action: "hold", answers });
    told.then(({ refusal }) => refusal && recording === own && cancel(refusal));
  }

  function letGo() {
    const own = recording;
    recording = null;
    button.setAttribute("aria-pressed", false);
    return own;
  }

  async function giveUp(own, words) {
    own.close();
    say("");
    if (words) complain(words);
    await told;
    await post("/act", { action: "let-go" });
    busy = false;
  }

  function cancel(words) {
    if (recording) giveUp(letGo(), words);
  }

  async function release() {
    if (!recording) return;
    const own = letGo();
    const rate = own.context.sampleRate;
    if (own.length < SHORTEST_SECONDS * rate) return giveUp(own, "Keep the button down, and speak when it says Listening.");
    say("Sending…");
    await new Promise((resolve) => setTimeout(resolve, TAIL_MS));
    own.close();
    await told;
    await send(own.samples(), rate);
    say("");
    busy = false;
  }

  const isKey = (event) => event.key === " " || event.key === "Enter";
  button.addEventListener("pointerdown", (event) => {
    if (event.button > 0) return;
    if (event.isTrusted) button.setPointerCapture(event.pointerId);
    press();
  });
  button.addEventListener("keydown", (event) => isKey(event) && !event.repeat && press());
  button.addEventListener("keyup", (event) => isKey(event) && release());
  button.addEventListener("pointerup", release);
  button.addEventListener("pointercancel", release);
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("visibilitychange", () => cancel());
  return cancel;
}
