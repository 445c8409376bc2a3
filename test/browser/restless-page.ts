import type { Site } from '../../src/sandbox/site/server.js';

/** Two banners that rotate within its text, a cookie dialog, and data that is asked for late. */
export const RESTLESS_PAGE = `<!doctype html><title>Plans</title><main><h1>Plans</h1>
  <p id=banner></p><p id=ticker></p><p id=price></p></main><script>
  let [slide, tick] = [0, 0];
  setInterval(() => (banner.textContent = 'Slide ' + (++slide % 7)), 700);
  (function rotate() { ticker.textContent = 'Tick ' + (tick++ % 7); setTimeout(rotate, 250); })();
  setTimeout(() => document.body.insertAdjacentHTML('beforeend',
    '<div id=cookie-banner role=dialog>We use cookies. <button>Accept all</button></div>'), Math.random() * 1000);
  setTimeout(async () => (price.textContent = await (await fetch('/late-price')).text()), 900);
</script>`;

export function serveLateData(site: Site, delayMs: () => number) {
  site.serve('/late-price', (_, response) => setTimeout(() => response.end('The plan costs €29.'), delayMs()));
}
