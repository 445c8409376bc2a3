import { escapingTemplate } from '../../core/markup.js';

// Controls are unseen, and those that turn the direction of writing can make "01" read as "10".
const UNSEEN = /(?![\t\n\r])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export const markup = escapingTemplate((text) =>
  text.replace(UNSEEN, (unseen) => `[U+${unseen.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}]`),
);
