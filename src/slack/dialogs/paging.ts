import type { KnownBlock } from '@slack/types';
import { actions, button } from '../blocks/layout.js';

/** Buttons to the neighbouring pages. Their value is `${what} ${page}`, which `pageFrom` takes apart. */
export function pager(action: string, what: string, page: number, pages: number): KnownBlock | null {
  return actions(
    page > 0 && button('Previous', `${action}:previous`, `${what} ${page - 1}`),
    page + 1 < pages && button(`Next (${page + 2} of ${pages})`, `${action}:next`, `${what} ${page + 1}`),
  );
}

export function pageFrom(value: string): [what: string, page: number] {
  const [what = '', page = '0'] = value.split(' ');
  return [what, Number(page)];
}
