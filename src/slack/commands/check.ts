import { loadInWords, OFFLINE_IN_WORDS } from '../../core/event-words.js';
import type { Load } from '../../core/load.js';
import { isFailure } from '../../core/outcome.js';
import { Refusal } from '../../core/refusal.js';
import { isLoaded } from '../../core/schedule.js';
import type { Source } from '../../core/stored.js';
import { clip, counted, nameOf } from '../../core/words.js';
import { announce } from '../../flows/announce.js';
import { type RunReport, runWhenFree } from '../../flows/run.js';
import { actions, commandButton, message, type Rendered, saying, section } from '../blocks/layout.js';
import type { Deferred, Interaction } from '../interaction/handlers.js';

export function checkOne(interaction: Interaction, { id, spec }: Source): Deferred<Rendered> {
  const name = clip(nameOf(spec), 150);
  if (!isLoaded(spec))
    throw new Refusal('not_possible', `${name} is ${spec.paused ? 'paused' : 'checked by hand'}, so it is not loaded.`);
  return loadingNow(interaction, name, [id], ([load]) => {
    const card = load?.outcome === 'changed' ? ' Its card goes to the channel.' : '';
    return saying(
      `${name}: ${load ? loadInWords(load) + card : 'the site has asked for a pause. It is loaded as soon as that is over.'}`,
    );
  });
}

export function checkAll(interaction: Interaction): Deferred<Rendered> {
  return loadingNow(interaction, 'all sources', undefined, (loads, { leftOver }) => {
    const changed = loads.filter(({ outcome }) => outcome === 'changed').length;
    const failed = loads.filter(({ outcome }) => isFailure(outcome)).length;
    const text = `${counted(loads.length, 'source')} loaded: ${loads.length - changed - failed} unchanged, ${changed} changed, ${failed} failed.${leftOver > 0 ? ` ${leftOver} more will follow later.` : ''}`;
    return message(text, [section(text), changed + failed > 0 && actions(commandButton('Show the queue', 'pending'))]);
  });
}

function loadingNow(
  { context, stopping }: Interaction,
  what: string,
  only: string[] | undefined,
  report: (loads: Load[], run: RunReport) => Rendered,
): Deferred<Rendered> {
  return {
    meanwhile: saying(`Loading ${what}…`),
    async work() {
      const loads: Load[] = [];
      const ended = await runWhenFree(context, {
        only,
        force: true,
        signal: stopping,
        onLoad: (load) => loads.push(load),
      });
      await announce(context);
      return ended.offline ? saying(OFFLINE_IN_WORDS) : report(loads, ended);
    },
  };
}
