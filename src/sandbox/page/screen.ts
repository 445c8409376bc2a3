import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Control } from '../slack/blocks/blocks.js';
import type { Actor } from '../slack/people/interactions.js';
import type { TextSettings } from '../slack/reading/text.js';
import { people } from '../slack/state/directory.js';
import { keyOf } from '../slack/state/values.js';
import { isView, type Surface } from '../slack/state/views.js';
import type { Demo } from './demo.js';

/** Where a visitor is. It lives in the address, so each browser tab can be another person. */
const place = z
  .object({
    as: z.string(),
    /** A channel's id, or the app's tab: `home` or `messages`. */
    in: z.string(),
    thread: z.string(),
    /** The message that a link pointed to. */
    at: z.string(),
    file: z.string(),
    /** The partner's page that the panel edits. */
    page: z.string(),
    /** `panel` where a narrow screen shows that instead of Slack. */
    pane: z.string(),
  })
  .partial();
export type Place = z.infer<typeof place>;

export interface Screen extends Actor {
  demo: Demo;
  place: Place;
  textSettings: TextSettings;
}

export function screenAt(demo: Demo, query: URLSearchParams): Screen {
  const { workspace, clock } = demo;
  const { directory } = workspace;
  const given = place.parse(Object.fromEntries(query));
  const person = directory.people.get(given.as ?? '') ?? directory.person(people.ada);
  return { demo, workspace, person, place: given, textSettings: { directory, now: clock.now() } };
}

export function linkTo(screen: Screen, change: Place): string {
  const entries = Object.entries({ ...screen.place, ...change }).filter(([, value]) => value);
  return `/?${new URLSearchParams(entries).toString()}`;
}

/** An element's id. The browser keeps an element, and what is typed in it, for as long as its id stays. */
export const domId = (...parts: (string | number)[]): string =>
  `e${createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12)}`;

const surfaceId = (surface: Surface): string => (isView(surface) ? surface.id : surface.ts);
export const controlId = (surface: Surface, control: Control): string => domId(surfaceId(surface), keyOf(control));
