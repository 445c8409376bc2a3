import { type Content, html, type Html } from '../../html.js';
import { type Block, controlsIn, type InputBlock } from '../../slack/blocks/blocks.js';
import { labelOf, shownBlocks } from '../../slack/reading/text.js';
import { element, elementId, errorOf, type RenderContext } from './elements.js';
import { paragraph, text } from './text.js';

function input(context: RenderContext, block: InputBlock): Html {
  const control = { block, element: block.element };
  const id = elementId(context, control);
  const error = errorOf(context, control);
  return html`<div class="input" id="${id}-block">
    <label for="${id}">${labelOf(block.label)} ${block.optional && html`<small>(optional)</small>`}</label>
    ${element(context, control)} ${error && html`<p class="error" role="alert" id="${id}-error">${error}</p>`}
    ${block.hint && html`<p class="hint">${labelOf(block.hint)}</p>`}
  </div>`;
}

function block(context: RenderContext, shown: Block): Html {
  const elements = (): Content => controlsIn([shown]).map((control) => element(context, control));
  switch (shown.type) {
    case 'header':
      return html`<h3 dir="auto">${labelOf(shown.text)}</h3>`;
    case 'divider':
      return html`<hr />`;
    case 'section':
      return html`<div class="section">
        <div class="section-text">
          ${text(context, shown.text)}
          ${shown.fields && html`<div class="fields">${shown.fields.map((field) => html`<div>${text(context, field)}</div>`)}</div>`}
        </div>
        ${shown.accessory && html`<div class="accessory">${elements()}</div>`}
      </div>`;
    case 'context':
      return html`<div class="context">${shown.elements.map((each) => html`<div>${text(context, each)}</div>`)}</div>`;
    case 'actions':
      return html`<div class="actions">${elements()}</div>`;
    case 'input':
      return input(context, shown);
    case 'rich_text':
      return html`<div class="rich">${shown.elements.map((each) => paragraph(context, each))}</div>`;
  }
}

export const blocks = (context: RenderContext): Html =>
  html`<div class="blocks">${shownBlocks(context.surface).map((each) => block(context, each))}</div>`;
