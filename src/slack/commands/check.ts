import { loadInWords, OFFLINE_IN_WORDS } from '../../core/event-words.js';
import type { Load } from '../../core/load.js';
import { Refusal } from '../../core/refusal.js';
import { isLoaded } from '../../core/schedule.js';
import type { Source } from '../../core/stored.js';
import { clip, counted, nameOf } from '../../core/words.js';
import { announce } from '../../flows/announce.js';
import { type RunReport, runWhenFree } from '../../flows/run.js';
import { sourceById } from '../../flows/views/sources.js';
import { actions, commandButton, message, type Rendered, saying, section } from '../blocks/layout.js';
import type { Deferred, Interaction } from '../interaction/handlers.js';

export function checkOne(interaction: Interaction, { id, spec }: Source): Deferred<Rendered> {
  const name = clip(nameOf(spec), 150);
  if (!isLoaded(spec))
    throw new Refusal('not_possible', `${name} is ${spec.paused ? 'paused' : 'checked by hand'}, so it is not loaded.`);
  return loadingNow(interaction, name, [id], async ([load]) => {
    if (!load) return saying(`${name}: the site has asked for a pause. It is loaded as soon as that is over.`);
    // The change may well be one that has had its card for days.
    const isChanged = load.outcome === 'changed';
    const isOpen = isChanged || (await sourceById(interaction.context, id)).progress.open > 0;
    const said = isChanged
      ? ['Read. There is something to review.', load.message]
      : [loadInWords(load), isOpen && 'An earlier change still awaits a decision.'];
    const text = `${name}: ${said.filter(Boolean).join(' ')}`;
    return message(text, [section(text), isOpen && actions(commandButton('Open', `status #${id}`))]);
  });
}

export function checkAll(interaction: Interaction): Deferred<Rendered> {
  return loadingNow(interaction, 'all sources', undefined, (loads, { leftOver }) => {
    const failed = loads.filter(({ reason }) => reason !== null).length;
    const changed = loads.filter(({ outcome, reason }) => outcome === 'changed' && reason === null).length;
    const text = `${counted(loads.length, 'source')} loaded: ${loads.length - changed - failed} unchanged, ${changed} to review, ${failed} failed.${leftOver > 0 ? ` ${leftOver} more will follow later.` : ''}`;
    return message(text, [section(text), changed + failed > 0 && actions(commandButton('Show the queue', 'pending'))]);
  });
}

function loadingNow(
  { context, stopping }: Interaction,
  what: string,
  only: string[] | undefined,
  report: (loads: Load[], run: RunReport) => Rendered | Promise<Rendered>,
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
