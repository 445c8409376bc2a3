import type { Unreadable } from '../../core/reading.js';
import { unreadable } from '../unreadable.js';

const otherWay =
  'Ask the partner to let Smallprint in, look for another address with the same text, or check it by hand.';

const messages = {
  challenge: `The site seems to show a verification screen for bots instead of the page. ${otherWay}`,
  blocked: `The site’s firewall blocked the request. ${otherWay}`,
  denied: `The site says that access is denied. ${otherWay}`,
  missing: 'The site says that the page does not exist. See whether it has moved or ended, and change the address.',
  outage:
    'The site showed an error or maintenance page. It will be tried again; if this lasts, open the page and see whether it has moved.',
  login: 'The site asks for a login, and Smallprint never logs in. Look for a public address, or check it by hand.',
  consent:
    'The site asks for consent to cookies and shows nothing else. Look for a print or PDF version of the text, or check it by hand.',
  parked:
    'The domain is parked, suspended or has no site on it. Find out where the partner has moved, and change the address.',
  redirect: 'The page only sends browsers on to another address. Open it, and change the address to where it leads.',
  shell:
    'The page needs a browser: it is empty until its JavaScript runs. If Smallprint’s browser does not help, look for a print or PDF version of the text, or check it by hand.',
};

/** What came in place of the document. */
export type WrongPage = keyof typeof messages;

export function isChallenge(kind: WrongPage | null): kind is 'challenge' | 'blocked' {
  return kind === 'challenge' || kind === 'blocked';
}

export function isEmptyShell({ message }: Unreadable): boolean {
  return message === messages.shell;
}

export function wrongPage(kind: WrongPage, text: string): Unreadable {
  return unreadable(isChallenge(kind) ? 'challenge' : 'wrong_page', messages[kind], text);
}
