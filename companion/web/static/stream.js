// Follows the server's stream of views, and finds it again when it is lost.

const SILENCE_MS = 8000;
const RETRY_MS = 1000;

export function follow(onView, onLost) {
  let source = null;
  let timer = null;

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function lost() {
    source.close();
    onLost();
    after(RETRY_MS, connect);
  }

  function connect() {
    clearTimeout(timer);
    if (source) source.close();
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource("events");
    after(SILENCE_MS, lost);
    source.onerror = lost;
    source.addEventListener("ping", () => after(SILENCE_MS, lost));
    source.onmessage = (message) => {
      after(SILENCE_MS, lost);
      onView(JSON.parse(message.data));
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
}
