// Sends one request at a time, again and again until the server says yes or no.
// The request is kept in storage with its id, so that a reload neither loses nor doubles it.

import { recall, remember } from "./dom.js";

const TIMEOUT_MS = 5000;
const RETRY_MS = 1000;

// Plain HTTP has no randomUUID.
export function requestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The server's final reply, or null if what became of the request is unknown.
async function post(route, body) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(route, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: controller.signal,
    });
    return response.status === 429 || response.status >= 500 ? null : await response.json();
  } catch (unreachable) {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// The server's final reply. `onRetry` is called each time that none has come.
export async function askServer(route, body, onRetry) {
  let reply = await post(route, body);
  while (!reply) {
    onRetry();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    reply = await post(route, body);
  }
  return reply;
}

export class Outbox {
  // A request has a `route` and a `body`. `onReply` is given it and the server's final reply.
  constructor(onChange, onReply) {
    Object.assign(this, { onChange, onReply, busy: false, retrying: false });
    const kept = recall("pending");
    if (kept) this.deliver(kept);
  }

  send(request) {
    remember("pending", request);
    this.deliver(request);
    this.onChange();
  }

  async deliver(request) {
    Object.assign(this, { busy: true, retrying: false });
    const reply = await askServer(request.route, request.body, () => {
      this.retrying = true;
      this.onChange();
    });
    // Another tab may have stored a request of its own since.
    if (JSON.stringify(recall("pending")) === JSON.stringify(request)) remember("pending", null);
    this.busy = false;
    this.onReply(request, reply);
    this.onChange();
  }
}
