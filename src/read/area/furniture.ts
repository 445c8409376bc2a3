import type { Element } from 'domhandler';
import { isMarkedHidden } from '../html/appearance.js';
import { words } from '../html/tree.js';

/** What the automatic content area leaves out, in the words of a preview. */
export type Furniture =
  | 'menu'
  | 'site header'
  | 'site footer'
  | 'cookie notice'
  | 'pop-up'
  | 'form'
  | 'advertising'
  | 'related links'
  | 'feedback and sharing'
  | 'list of versions'
  | 'ages and counts'
  | 'links'
  | 'labels';

const MAX_NAMES_LENGTH = 300;

const byRole: Record<string, Furniture> = {
  navigation: 'menu',
  menu: 'menu',
  menubar: 'menu',
  search: 'form',
  banner: 'site header',
  contentinfo: 'site footer',
  dialog: 'pop-up',
  alertdialog: 'pop-up',
};
const byTag: Record<string, Furniture> = {
  nav: 'menu',
  search: 'form',
  header: 'site header',
  footer: 'site footer',
  dialog: 'pop-up',
};
const byName: [Furniture, ReadonlySet<string>][] = [
  ['site footer', words('footer colophon copyright')],
  ['menu', words('nav navbar navigation menu megamenu breadcrumb breadcrumbs pagination pager skip toolbar')],
  ['site header', words('header masthead topbar')],
  ['pop-up', words('modal popup drawer overlay toast')],
  ['advertising', words('ad ads advert advertisement announcement banner cta promo promotion newsletter subscribe')],
  ['related links', words('related recent recommended popular trending')],
  ['feedback and sharing', words('share sharing social feedback vote votes rating ratings helpful comments')],
];

/** What an element says that it is, by its tag or role. */
export function landmarkOf({ name, attribs }: Element): Furniture | null {
  const role = attribs.role ?? '';
  if (Object.hasOwn(byRole, role)) return byRole[role] ?? null;
  return Object.hasOwn(byTag, name) ? (byTag[name] ?? null) : null;
}

/** What a class or id suggests, word by word: `SiteFooter_root` and `site-footer` alike. */
export function furnitureNamed(names: string): Furniture | null {
  const parts = names
    .slice(0, MAX_NAMES_LENGTH)
    .replace(/\S*[[(:]\S*/g, '') // Utility classes such as `top-[var(--header)]` name other things.
    .replace(/(?<![a-z])(?:has|with|without|no|below|after|under)[-_]\S*/g, '') // So does `has-header`.
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  return byName.find(([, known]) => parts.some((part) => known.has(part)))?.[0] ?? null;
}

/** The parts that a site repeats around every page. */
export function isSiteFrame(kind: Furniture | null): boolean {
  return kind === 'menu' || kind === 'site header' || kind === 'site footer';
}

export function isMain({ name, attribs }: Element): boolean {
  return name === 'main' || attribs.role === 'main';
}

export function isHidden(element: Element): boolean {
  return isMarkedHidden(element) || element.attribs['aria-hidden'] === 'true';
}
