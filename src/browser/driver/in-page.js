// Runs in every frame, before the page's own scripts. It makes a page come to rest in the same state every time.
// A page can undo all of it, and so spoil its own reading: no guard depends on this file.
(() => {
  /** Shorter timers are how scripts yield, and run as they always do. */
  const SLOW_TIMER_MS = 100;
  /** The page's slow timers get this long. So a banner always stops at the same slide, and late data still comes. */
  const HORIZON_MS = 3000;
  /** However late an answer comes, the page gets this long to show it. */
  const AFTER_ANSWER_MS = 500;
  const MAX_SCROLL_PX = 20_000;

  const { setTimeout, setInterval, clearTimeout, fetch, requestAnimationFrame, reportError, scrollTo } = window;
  const realTime = performance.now.bind(performance);

  // Stillness.

  let changedAt = realTime();
  const observer = new MutationObserver(() => (changedAt = realTime()));
  const observe = (root) => {
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['class', 'hidden'],
    });
    return root;
  };
  observe(document);
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return observe(attachShadow.call(this, options));
  };

  // Slow timers. They keep a time of their own, which moves only when one fires, so that their number and order do not
  // depend on the speed of the network or the machine. None fires sooner than it would in any browser.

  const timers = new Map();
  let pageTime = 0;
  let horizon = HORIZON_MS;

  const schedule = (native, repeats) =>
    function (callback, delay, ...args) {
      const ms = Number(delay);
      if (!(ms >= SLOW_TIMER_MS) || typeof callback !== 'function') return native(callback, delay, ...args);
      const id = setTimeout(() => undefined);
      const arm = () => timers.set(id, { due: pageTime + ms, notBefore: realTime() + ms, fire });
      const fire = () => {
        if (repeats) arm();
        else timers.delete(id);
        callback.apply(window, args);
      };
      arm();
      return id;
    };
  window.setTimeout = schedule(setTimeout, false);
  window.setInterval = schedule(setInterval, true);
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(Number(id));
    clearTimeout(id);
  };

  /** False once no timer is left before the horizon. */
  async function runTimers() {
    for (let fired = false; ; fired = true) {
      let next;
      for (const timer of timers.values()) if (timer.due <= horizon && !(next?.due <= timer.due)) next = timer;
      if (!next || next.notBefore > realTime()) return fired || next !== undefined;
      pageTime = next.due;
      try {
        next.fire();
      } catch (error) {
        reportError(error);
      }
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  // Scrolling, for what is loaded only when it comes into view.

  let scrolledTo = 0;
  let scrolledBack = 0;

  /** Goes down one screen. False at the end of the page. */
  async function scrollOn() {
    const end = Math.min((document.scrollingElement?.scrollHeight ?? 0) - innerHeight, MAX_SCROLL_PX);
    if (window !== top || scrolledTo >= end) return false;
    scrolledTo = Math.min(scrolledTo + innerHeight, end);
    await scroll(scrolledTo);
    return true;
  }

  async function scroll(y) {
    scrollTo({ top: y, behavior: 'instant' });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }

  // What a visitor would have to ask for.

  window.open = () => null;
  HTMLFormElement.prototype.submit = () => undefined;
  addEventListener('submit', (event) => event.preventDefault(), true);
  navigation.addEventListener('navigate', (event) => event.downloadRequest === null || event.preventDefault());
  // The other way to send a beacon. Outside the page it looks like a request for data.
  window.fetch = (resource, options) =>
    options?.keepalive && options.body
      ? Promise.resolve(new Response(null, { status: 204 }))
      : fetch(resource, options);

  let answersSeen = 0;

  /** Called whenever the network is idle. Moves the page on, and gives the milliseconds for which it has been still. */
  async function step(answers) {
    if (document.readyState === 'loading') return 0;
    if (answers > answersSeen) horizon = Math.max(horizon, pageTime + AFTER_ANSWER_MS);
    answersSeen = answers;
    if (await scrollOn()) return 0;
    if (await runTimers()) return 0;
    const stillMs = realTime() - changedAt;
    if (stillMs < AFTER_ANSWER_MS || scrolledTo === 0 || scrolledBack === scrolledTo) return stillMs;
    scrolledBack = scrolledTo;
    await scroll(0);
    return 0;
  }
  Object.defineProperty(window, 'smallprintStep', { value: step });
})();
