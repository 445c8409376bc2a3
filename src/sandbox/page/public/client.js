// The server draws the page. This script keeps it current, and reports what the visitor does: an element with
// `data-action` is posted with its other data attributes.
import { morph } from './morph.js';

const byId = (id) => document.getElementById(id);
const TOAST_MS = 6000;

const timers = new Map();
function toast(id, text, lasting = false) {
  const element = byId(id);
  element.textContent = text;
  element.hidden = id === 'problem' && !text;
  clearTimeout(timers.get(id));
  if (text && !lasting) timers.set(id, setTimeout(toast, TOAST_MS, id, ''));
}

const noticed = {};
/** Runs `react` when the element that `selector` finds is not the one that it found last time. */
function onArrival(selector, react) {
  const element = document.querySelector(selector);
  const identity = element && `${element.getAttribute('id')} ${element.dataset.as}`;
  if (identity && identity !== noticed[selector]) react(element);
  noticed[selector] = identity;
}

function settle() {
  onArrival('[data-opens-tab]', (tab) => post({ action: 'open-app', tab: tab.dataset.opensTab }));
  onArrival('.message[aria-current]', (message) => message.scrollIntoView({ block: 'center' }));
  onArrival('.overlay', (overlay) => (overlay.querySelector('[autofocus]') ?? overlay.firstElementChild).focus());
  onArrival('.dialog .error', (error) => error.scrollIntoView({ block: 'nearest' }));
}

let drawing = false;
let outdated = false;
async function redraw() {
  outdated = true;
  if (drawing) return;
  drawing = true;
  try {
    while (outdated) {
      outdated = false;
      const address = location.href;
      const source = await (await fetch(address)).text();
      if (address !== location.href) continue;
      morph(byId('app'), new DOMParser().parseFromString(source, 'text/html').getElementById('app'));
      settle();
    }
  } catch {
    toast('problem', 'The demo is not running any more.');
  } finally {
    drawing = false;
  }
}

function go(address) {
  history.pushState(null, '', address);
  redraw();
}

/** Resolves to whether it worked. */
async function post(action) {
  toast('problem', '');
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(action) };
  const response = await fetch(`/action${location.search}`, request).catch(() => null);
  if (!response?.ok) toast('problem', response ? await response.text() : 'The demo is not running any more.');
  return Boolean(response?.ok);
}

function fieldsOf(surface) {
  const held = (field) =>
    (field.matches('div') ? [...field.querySelectorAll(':checked')] : [field]).map(({ value }) => value);
  return Object.fromEntries(
    [...surface.querySelectorAll('[data-field]')].map((field) => [field.dataset.control, held(field)]),
  );
}

function confirmed({ title, text, yes, no, style = 'primary' }) {
  for (const [part, words] of Object.entries({ title, text, yes, no })) byId(`confirm-${part}`).textContent = words;
  const dialog = byId('confirm');
  byId('confirm-yes').className = `button ${style}`;
  byId('confirm-yes').onclick = () => dialog.close('yes');
  byId('confirm-no').onclick = () => dialog.close();
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === 'yes')));
}

// What happens on a message or a view is sent in order, so that a file is attached before its dialog is submitted.
let turn = Promise.resolve();

async function report(element, details = {}) {
  const { confirm, opens, doing, done, ...data } = element.dataset;
  const surface = element.closest('[data-surface]');
  element.closest('[popover]')?.hidePopover();
  if (confirm && !(await confirmed(JSON.parse(confirm)))) return false;
  if (opens?.startsWith('/?')) go(opens);
  else if (opens) window.open(opens, '_blank', 'noreferrer');

  if (surface) {
    const place = { surface: surface.dataset.surface, fields: fieldsOf(surface) };
    return (turn = turn.then(async () => post({ ...data, ...place, ...(await details) })));
  }
  if (doing) toast('status', doing, true);
  const worked = await post({ ...data, ...details });
  if (doing) toast('status', worked ? done : '');
  return worked;
}

const attachment = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve({ name: file.name, base64: reader.result?.split(',')[1] ?? '' });
    reader.readAsDataURL(file);
  });

document.addEventListener('click', (event) => {
  const link = event.target.closest('.main-page a[href^="/?"]');
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(link.href);
  }
  const button = event.target.closest('button[data-action]');
  if (button?.role === 'option') button.closest('.search').querySelector('input').value = '';
  if (button) report(button);
});

document.addEventListener('submit', async (event) => {
  event.preventDefault();
  const form = event.target;
  if (!form.dataset.action) return;
  const typed = form.dataset.surface ? {} : Object.fromEntries(new FormData(form));
  const box = 'clears' in form.dataset ? form.querySelector('input') : null;
  if (box) box.value = '';
  form.closest('.conversation')?.querySelector('.scroll > div').scrollIntoView({ block: 'end' });
  const worked = await report(form, typed);
  if (!worked && box?.value === '') box.value = typed[box.name];
});

document.addEventListener('change', ({ target }) => {
  if (target.dataset.goes) {
    const address = new URL(location.href);
    address.searchParams.set(target.dataset.goes, target.value);
    go(address);
  } else if (target.type === 'file') {
    report(
      target,
      Promise.all([...target.files].map(attachment)).then((files) => ({ action: 'attach', files })),
    );
  } else if (target.closest('[data-reports="change"]')) {
    report(target.closest('[data-reports]'), { action: 'use' });
  }
});

for (const type of ['focusin', 'input']) {
  document.addEventListener(type, ({ target }) => {
    if (target.matches('[data-search]')) report(target, { action: 'search', query: target.value });
  });
}

document.addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (key === 'Enter' && !event.shiftKey && target.matches('[data-reports="enter"]')) {
    event.preventDefault();
    report(target, { action: 'use' });
  }
  if (key === 'Escape' && !document.querySelector(':popover-open, dialog[open]'))
    document.querySelector('.overlay .cross')?.click();
});

// A browser allows few connections to one host, so a tab that is out of sight gives up its own.
let changes;
function listen() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource('/changes');
  changes.onmessage = redraw;
}

document.addEventListener('visibilitychange', listen);
window.addEventListener('popstate', redraw);
listen();
settle();
