import { attributes, type Content, html, type Html } from '../../html.js';
import type { Control } from '../../slack/blocks/blocks.js';
import type { Option } from '../../slack/blocks/composition.js';
import { type ElementOf, type Field, isField } from '../../slack/blocks/elements.js';
import { isMultiple, offered, reportsChanges } from '../../slack/people/entering.js';
import { isExternal } from '../../slack/people/interactions.js';
import { labelOf, nameOfControl } from '../../slack/reading/text.js';
import { keyOf, type Value } from '../../slack/state/values.js';
import { isView, type Surface } from '../../slack/state/views.js';
import { controlId, domId, type Screen } from '../screen.js';
import { destination, text } from './text.js';

/** A surface on a screen. A thread's parent is on it twice, so `copy` keeps the ids apart. */
export interface RenderContext extends Screen {
  surface: Surface;
  copy?: string;
}

export const elementId = ({ surface, copy = '' }: RenderContext, control: Control): string =>
  controlId(surface, control) + copy;

export const errorOf = ({ workspace, surface }: RenderContext, { block }: Control): string | undefined =>
  isView(surface) ? workspace.views.errors.get(surface.id)?.get(block.block_id) : undefined;

/** What the client script needs to report the control's use. */
function wiring(context: RenderContext, control: Control): Html {
  const confirm = 'confirm' in control.element ? control.element.confirm : undefined;
  const question = confirm && {
    title: labelOf(confirm.title),
    text: labelOf(confirm.text),
    yes: labelOf(confirm.confirm),
    no: labelOf(confirm.deny),
    style: confirm.style,
  };
  return attributes({
    'data-control': controlId(context.surface, control),
    'data-confirm': question && JSON.stringify(question),
  });
}

function button(
  context: RenderContext,
  control: Control,
  { text: label, style, url, accessibility_label }: ElementOf<'button'>,
): Html {
  const more = attributes({ 'aria-label': accessibility_label, 'data-opens': url && destination(context, url)?.href });
  return html`<button
    type="button"
    id="${elementId(context, control)}"
    class="button ${style}"
    data-action="use"
    ${wiring(context, control)}
    ${more}
  >
    ${labelOf(label)}
  </button>`;
}

function overflow(context: RenderContext, control: Control, { options }: ElementOf<'overflow'>): Html {
  const id = elementId(context, control);
  const item = ({ text: label, value, url }: Option): Html => {
    const data = attributes({ 'data-option': value, 'data-opens': url && destination(context, url)?.href });
    return html`<button type="button" role="menuitem" data-action="use" ${data} ${wiring(context, control)}>
      ${labelOf(label)}
    </button>`;
  };
  return html`<button type="button" class="button" popovertarget="${id}" aria-haspopup="menu" aria-label="More options">
      ···
    </button>
    <div id="${id}" class="menu" role="menu" popover>${options.map(item)}</div>`;
}

function choices(context: RenderContext, control: Control<Field>, options: Option[], chosen: string[]): Content {
  const type = isMultiple(control.element) ? 'checkbox' : 'radio';
  return options.map(({ text: label, value, description }) => {
    const state = attributes({ type, value, name: elementId(context, control), checked: chosen.includes(value) });
    return html`<label class="choice" id="${domId(elementId(context, control), value)}">
      <input ${state} />
      <div>${text(context, label)}${description && html`<small>${text(context, description)}</small>`}</div>
    </label>`;
  });
}

function externalSelect(
  context: RenderContext,
  control: Control<Field>,
  common: Html,
  { options: chosen = [] }: Value,
): Html {
  const id = controlId(context.surface, control);
  const latest = context.demo.suggestions.get(context.person.id);
  const options =
    latest?.field === id ? latest.options.filter(({ value }) => !chosen.some((each) => each.value === value)) : [];
  const pick = ({ value, text: label }: Option, more: Parameters<typeof attributes>[0]): Html =>
    html`<button type="button" data-action="pick" data-control="${id}" data-option="${value}" ${attributes(more)}>
      ${labelOf(label)}
    </button>`;
  return html`<div class="search">
    <div class="chips">
      ${chosen.map((option) => pick(option, { class: 'chip', 'aria-label': `Remove ${labelOf(option.text)}` }))}
    </div>
    <input
      type="search"
      role="combobox"
      autocomplete="off"
      aria-expanded="${String(options.length > 0)}"
      data-search
      ${common}
    />
    ${options.length > 0 && html`<div class="suggestions" role="listbox" aria-label="Suggestions">${options.map((option) => pick(option, { role: 'option' }))}</div>`}
  </div>`;
}

function field(context: RenderContext, control: Control<Field>): Html {
  const { element } = control;
  const value = context.workspace.views.valuesOf(context.person.id, context.surface).get(keyOf(control)) ?? {};
  const id = elementId(context, control);
  const error = errorOf(context, control);
  const placeholder = 'placeholder' in element && element.placeholder ? labelOf(element.placeholder) : undefined;
  const common = html`${wiring(context, control)}
  ${attributes({
    id,
    placeholder,
    'aria-label': nameOfControl(control),
    'aria-invalid': error && 'true',
    'aria-describedby': error && `${id}-error`,
    autofocus: 'focus_on_load' in element && element.focus_on_load,
  })}`;

  if (isExternal(control)) return externalSelect(context, control, common, value);
  if (element.type === 'file_input') {
    const accept = element.filetypes?.map((type) => `.${type}`).join(',');
    return html`<input type="file" ${attributes({ accept, multiple: element.max_files !== 1 })} ${common} />
      <div class="chips">${value.files?.map(({ name }) => html`<span class="attached">${name}</span>`)}</div>`;
  }

  const chosen = value.options?.map((option) => option.value) ?? value.strings ?? [];
  const options = offered(context, element);
  const isTyped = element.type === 'plain_text_input';
  const held = html`${common}
  ${attributes({ 'data-field': true, 'data-reports': reportsChanges(control) && (isTyped ? 'enter' : 'change') })}`;
  if (!options) {
    // The parser drops one line break after the opening tag, so a value's own first one is kept by adding another.
    if ('multiline' in element && element.multiline)
      return html`<textarea rows="3" ${held}>${['\n', chosen[0]]}</textarea>`;
    return html`<input type="text" value="${chosen[0]}" autocomplete="off" ${held} />`;
  }
  if (isMultiple(element) || element.type === 'radio_buttons') {
    const role = isMultiple(element) ? 'group' : 'radiogroup';
    return html`<div role="${role}" class="choices" ${held}>${choices(context, control, options, chosen)}</div>`;
  }
  return html`<select ${held}>
    <option value="">${placeholder ?? 'Select an item'}</option>
    ${options.map((option) => html`<option ${attributes({ value: option.value, selected: chosen.includes(option.value) })}>${labelOf(option.text)}</option>`)}
  </select>`;
}

export function element(context: RenderContext, control: Control): Html {
  const { block, element: shown } = control;
  if (isField(shown)) return field(context, { block, element: shown });
  return shown.type === 'button' ? button(context, control, shown) : overflow(context, control, shown);
}
