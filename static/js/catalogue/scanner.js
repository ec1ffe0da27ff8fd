// Drives templates/catalogue/parts/scanner.html: reads barcodes from the camera's stream, or from
// a photo where the browser allows no stream. The decoder weighs 1 MB, and loads on the first scan.

import { isRetailBarcode } from "./matching.js";

const CAMERA = { video: { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } } };
const LONG_FORMATS = ["ean_13", "upc_a"];
const SHORT_FORMATS = ["ean_8", "upc_e"];
const SCANNED_WIDTH = 1280;
const SENT_SIDE = 2000;
const PAUSE_MS = 80;
// Part of a long code can pass for a short one, so more frames must agree on a short code.
const FRAMES_FOR_LONG = 2;
const FRAMES_FOR_SHORT = 5;
// A code that was taken is ignored until it has been out of view for this many frames.
const FRAMES_REMEMBERED = 10;

const scanner = document.getElementById("scanner");
const viewfinder = scanner.querySelector(".viewfinder");
const video = scanner.querySelector("video");
const photoInput = document.getElementById("scanner-photo");

let canStream = Boolean(navigator.mediaDevices?.getUserMedia);
let isStarting = false;
let stream = null;
let detector = null;
let takeCode = null;

/** Sets the function that is given each code. It returns false to be given that code again. */
export function onCode(handler) {
  takeCode = handler;
}

export const cameraIsOn = () => stream !== null;

export function showViewfinder() {
  scanner.scrollIntoView({ block: "start" });
}

export function stopCamera() {
  if (!stream) return;
  for (const track of stream.getTracks()) track.stop();
  stream = null;
  video.srcObject = null;
  viewfinder.hidden = true;
  document.documentElement.classList.remove("camera-is-on");
  say("");
}

/** What the viewfinder shows, as a JPEG file. Null before the first frame. */
export async function snapshot(name) {
  if (!video.videoWidth) return null;
  return asJpeg(visibleFrame(Infinity), name);
}

/** Resolves to { code }, or to { error } with `wasNotSent` if the server could not be asked. */
export async function readPhoto(file) {
  const { readUrl, illegible, failed } = scanner.dataset;
  if (!readUrl) {
    const found = await shrink(file).then(detect).catch(() => null);
    return found ? { code: found.code } : { error: illegible };
  }
  // The server reads kinds of image that the browser cannot open, so those are sent as they are.
  const canvas = await shrink(file).catch(() => null);
  const photo = canvas ? await asJpeg(canvas, "barcode.jpg") : file;
  const body = new FormData();
  body.append("photo", photo);
  body.append("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  try {
    const response = await fetch(readUrl, { method: "POST", body });
    return await response.json();
  } catch {
    return { error: failed, wasNotSent: true };
  }
}

function say(sentence) {
  document.getElementById("scanner-status").textContent = sentence;
  scanner.hidden = !sentence;
}

async function loadDetector() {
  if (detector) return;
  const library = await import(scanner.dataset.library);
  // By default the library would fetch its WebAssembly from a CDN.
  await library.prepareZXingModule({ overrides: { locateFile: () => scanner.dataset.wasm }, fireImmediately: true });
  detector = new library.BarcodeDetector({ formats: [...LONG_FORMATS, ...SHORT_FORMATS] });
}

/** The one barcode in a picture, as { code, isShort }. Null if there is none, or more than one. */
async function detect(canvas) {
  await loadDetector();
  // The decoder tries quarter turns itself, and manages about 20° either side of each.
  return (await detectUpright(canvas)) ?? detectUpright(turnedBy45(canvas));
}

function isShortCode({ format, rawValue }) {
  if (format === "ean_8") return true;
  // A UPC-E on a product starts with 0. One that starts with 1 is the left half of an EAN-13.
  // The decoder gives either its 8 digits, or the 13 that they expand to, with one more 0 in front.
  const start = rawValue.length === 8 ? "0" : "00";
  return format === "upc_e" && rawValue.startsWith(start);
}

async function detectUpright(canvas) {
  const found = (await detector.detect(canvas)).filter(({ rawValue }) => isRetailBarcode(rawValue));
  const long = found.filter(({ format }) => LONG_FORMATS.includes(format));
  const candidates = long.length > 0 ? long : found.filter(isShortCode);
  const codes = new Set(candidates.map(({ rawValue }) => rawValue));
  if (codes.size !== 1) return null;
  return { code: [...codes][0], isShort: long.length === 0 };
}

/** White, because transparent pixels would be read as black, like the bars. */
function whiteCanvas(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width);
  canvas.height = Math.round(height);
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  return canvas;
}

function turnedBy45(canvas) {
  const side = Math.max(canvas.width, canvas.height);
  const turned = whiteCanvas(side, side);
  const context = turned.getContext("2d");
  context.translate(side / 2, side / 2);
  context.rotate(Math.PI / 4);
  context.drawImage(canvas, -canvas.width / 2, -canvas.height / 2);
  return turned;
}

/** The middle of the frame, cropped as the viewfinder crops it, so that nothing unseen is read. */
function visibleFrame(maxWidth) {
  const shape = video.clientWidth / video.clientHeight;
  const width = Math.min(video.videoWidth, video.videoHeight * shape);
  const height = width / shape;
  const scale = Math.min(maxWidth / width, 1);
  const canvas = whiteCanvas(width * scale, height * scale);
  const left = (video.videoWidth - width) / 2;
  const top = (video.videoHeight - height) / 2;
  canvas.getContext("2d").drawImage(video, left, top, width, height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

async function shrink(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(SENT_SIDE / Math.max(image.width, image.height), 1);
  const canvas = whiteCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return canvas;
}

async function asJpeg(canvas, name) {
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
  return new File([blob], name, { type: "image/jpeg" });
}

/** Reads frames until this stream is stopped. */
async function watch(watched) {
  // The code in each of the last frames, or undefined.
  let recent = [];
  let taken = null;
  let lastFrameTime = null;
  while (stream === watched) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    // One frame read twice would agree with itself.
    if (stream !== watched || !video.videoWidth || video.currentTime === lastFrameTime) continue;
    lastFrameTime = video.currentTime;

    const found = await detect(visibleFrame(SCANNED_WIDTH));
    recent = [...recent, found?.code].slice(-FRAMES_REMEMBERED);
    if (!recent.includes(taken)) taken = null;
    if (!found || found.code === taken || stream !== watched) continue;

    const needed = found.isShort ? FRAMES_FOR_SHORT : FRAMES_FOR_LONG;
    const lastCodes = recent.filter(Boolean).slice(-needed);
    const framesAgree = lastCodes.length === needed && lastCodes.every((code) => code === found.code);
    if (framesAgree && takeCode(found.code) !== false) {
      taken = found.code;
      navigator.vibrate?.(60);
    }
  }
}

async function scanLive() {
  isStarting = true;
  try {
    stream = await navigator.mediaDevices.getUserMedia(CAMERA);
  } finally {
    isStarting = false;
  }
  stream.getVideoTracks()[0].addEventListener("ended", stopCamera);
  video.srcObject = stream;
  viewfinder.hidden = false;
  document.documentElement.classList.add("camera-is-on");
  say(scanner.dataset.aim);
  showViewfinder();
  document.getElementById("stop-camera").focus({ preventScroll: true });
  const started = stream;
  await Promise.all([video.play(), loadDetector()]);
  await watch(started);
}

function fallBackToPhoto(error) {
  // Stopping the camera before its first frame interrupts play().
  if (error.name === "AbortError" && viewfinder.hidden) return;
  stopCamera();
  canStream = false;
  say(scanner.dataset.noStream);
  // The browser ignores this if the tap was too long ago. The user then taps Scan again.
  photoInput.click();
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-scan]") || stream || isStarting) return;
  if (canStream) scanLive().catch(fallBackToPhoto);
  else photoInput.click();
});

photoInput.addEventListener("change", async () => {
  const [file] = photoInput.files;
  if (!file) return;
  say(scanner.dataset.reading);
  const { code, error } = await readPhoto(file);
  photoInput.value = "";
  say(error ?? "");
  if (code) takeCode(code);
});

document.getElementById("stop-camera").addEventListener("click", () => {
  stopCamera();
  document.querySelector("[data-scan]").focus();
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) stopCamera();
});

document.documentElement.classList.add("can-scan");
