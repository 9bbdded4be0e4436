// Follows the server's stream of views, and finds it again when it is lost.

const SILENCE_MS = 8000;
const RETRY_MS = 1000;
// The GM may only have opened another session for a moment, so a refused address is still tried.
const REFUSED_RETRY_MS = 3000;
const CLOCK_MS = 500;

// `onTrouble` is told why the last view can no longer be trusted: the device has been "asleep",
// contact is "lost", or the server "refused" this address. That holds until the next view.
export function follow(onView, onTrouble) {
  let source = null;
  let timer = null;
  let trouble = "";
  let heardAt = Date.now();

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function report(kind) {
    if (trouble === "refused") return;
    trouble = kind;
    onTrouble(kind);
  }

  function heard() {
    heardAt = Date.now();
    after(SILENCE_MS, lost);
  }

  // A stream that fails does not tell its status, so the page's own address is asked for.
  async function checkAddress() {
    const response = await fetch(".", { method: "HEAD" }).catch(() => null);
    if (trouble && response && response.status === 404) report("refused");
  }

  function lost() {
    source.close();
    report("lost");
    checkAddress();
    after(trouble === "refused" ? REFUSED_RETRY_MS : RETRY_MS, connect);
  }

  function connect() {
    clearTimeout(timer);
    if (source) source.close();
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource("events");
    heard();
    source.onerror = lost;
    source.addEventListener("ping", heard);
    source.onmessage = (message) => {
      heard();
      trouble = "";
      onView(JSON.parse(message.data));
    };
  }

  function startAfresh() {
    if (!trouble) report("asleep");
    connect();
  }

  // Timers stand still while a device sleeps, and one that is never hidden gets no event on waking.
  setInterval(() => !trouble && Date.now() - heardAt > SILENCE_MS && startAfresh(), CLOCK_MS);
  document.addEventListener("visibilitychange", startAfresh);
  addEventListener("online", startAfresh);
  connect();
}
