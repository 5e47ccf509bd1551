// Starts the reader on first use, and hands it images.

import { messageOf } from "../pack.js";
import { unchecked, type Report } from "./report.js";

type Send = (message: unknown, transfer: Transferable[]) => void;

const READER = new URL("../c2pa/reader", import.meta.url).href;
/** The first answer also waits for the library to be downloaded. */
const ANSWER_MS = 120_000;

function ask<T>(send: Send, message: unknown): Promise<T> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the reader does not answer")), ANSWER_MS);
    port1.onmessage = ({ data }) => {
      clearTimeout(timer);
      port1.close();
      resolve(data);
    };
    send(message, [port2]);
  });
}

function startWorker(): Promise<Send> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(`${READER}.js`, { type: "module" });
    const send: Send = (message, transfer) => worker.postMessage(message, transfer);
    worker.onerror = reject;
    ask(send, null).then(() => resolve(send), reject);
  });
}

async function startFrame(): Promise<Send> {
  const frame = Object.assign(document.createElement("iframe"), { src: `${READER}.html` });
  frame.style.display = "none";
  await new Promise((resolve) => {
    frame.onload = resolve;
    // Outside the body, which frameworks replace.
    document.documentElement.append(frame);
  });
  const inside = frame.contentDocument?.scripts[0] && frame.contentWindow;
  if (inside) return (message, transfer) => inside.postMessage(message, location.origin, transfer);
  frame.remove();
  throw new Error("the page's Content-Security-Policy allows no worker or frame of its own origin");
}

// Chromium takes a frame that a tool's call loads for that call's result. What follows `firstUse`
// is chained here, outside any call, and so belongs to none.
let noteUse: () => void;
const firstUse = new Promise<void>((resolve) => (noteUse = resolve));
// A policy that allows scripts by nonce alone allows no worker, since a worker can carry none.
const started = firstUse.then(() => startWorker().catch(startFrame));

export async function readCredentials(image: Blob): Promise<Report> {
  noteUse();
  try {
    return await ask<Report>(await started, image);
  } catch (error) {
    return unchecked(`The C2PA library did not start: ${messageOf(error)}.`);
  }
}
