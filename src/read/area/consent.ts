import type { Element } from 'domhandler';
import { textOf } from '../html/lines.js';
import { findElement, headings, namesOf, neighbourOf } from '../html/tree.js';
import { isMain, landmarkOf } from './furniture.js';
import { isControl } from './sizes.js';

/** The containers of the widespread consent managers, which never hold anything else. */
const managerId =
  /^(?:onetrust-(?:consent|banner|pc)-sdk|CybotCookiebotDialog|didomi-host|usercentrics-root|tarteaucitronRoot|axeptio_overlay|BorlabsCookieBox|cookie-law-info-bar|cliSettingsPopup|cmplz-cookiebanner-container|truste-consent-track|qc-cmp2-container|iubenda-cs-banner|hs-eu-cookie-confirmation|moove_gdpr_cookie_(?:modal|info_bar)|cmpbox|ccc|cc-main|klaro)$/;
const managerClass = /(?:^|\s)(?:cky-(?:consent-container|modal)|osano-cm-window|cc-window)(?:\s|$)/;
const consentName = /cookie|consent|gdpr|rgpd|(?:^|[\s_-])(?:cc|cmp)[_-]/i;
const noticeName = /banner|bar\b|notice|popup|modal|dialog|overlay|layer|prefs|box|wall|consent/i;
const cookies = /cookie|témoins|traceurs|ciasteczk|kakor|eväste|informasjonskapsl|куки/i;
const agreement =
  /^(?:.{0,20}\s)?(?:(?:accept(?:e[rz]?|eren|era)?|agree|allow|got it|ok|okay|reject|decline|deny|refuser?)\b|akzept|zustimm|einverstanden|ablehn|erlaub|annehm|verstanden|j['’]accepte|autoriser|d['’]accord|acept|rechaz|accett|rifiut|aceit|akkoord|weiger|akcept|zgadzam|godkänn|godta|hyväksy|принять)/i;
const documentName =
  /terms|conditions|privacy (?:policy|notice|statement)|bedingungen|datenschutzerkl|politique de confidentialité|condi[cz]ion|voorwaarden/i;
const MAX_BUTTON_LENGTH = 50;
const LONGEST_NOTICE = 2000;

export function mayBeConsentNotice(element: Element): boolean {
  const names = namesOf(element);
  return landmarkOf(element) === 'pop-up' || (consentName.test(names) && noticeName.test(names));
}

export function isConsentManager({ attribs }: Element): boolean {
  return managerId.test(attribs.id ?? '') || managerClass.test(attribs.class ?? '');
}

/** A policy's section on cookies tells; a notice asks, with a button. */
export function asksForConsent(element: Element): boolean {
  return (
    findElement(element, isAgreeButton) !== null &&
    !isPartOfText(element) &&
    findElement(element, (inner) => isMain(inner) || inner.name === 'article') === null &&
    cookies.test(textOf(element))
  );
}

/** It follows the page's title, stands between two paragraphs, or is a whole document that one is asked to accept. */
function isPartOfText(element: Element): boolean {
  if (landmarkOf(element) === 'pop-up') {
    const heading = findElement(element, ({ name }) => headings.has(name));
    return heading !== null && documentName.test(textOf(heading)) && textOf(element).length > LONGEST_NOTICE;
  }
  const [before, after] = [neighbourOf(element, 'prev')?.name, neighbourOf(element, 'next')?.name ?? ''];
  return before === 'h1' || (before === 'p' && (after === 'p' || headings.has(after)));
}

export function isAgreeButton(element: Element): boolean {
  const { name, attribs } = element;
  if (name === 'input') return /^(?:submit|button)$/.test(attribs.type ?? '') && agreement.test(attribs.value ?? '');
  const looksLikeButton = /btn|button/i.test(attribs.class ?? '');
  const leadsAway = name === 'a' && !/^(?:#?|javascript:.*)$|cookie|consent/.test(attribs.href ?? '');
  if (!looksLikeButton && (leadsAway || !(name === 'a' || isControl(element)))) return false;
  const label = textOf(element);
  return label.length <= MAX_BUTTON_LENGTH && agreement.test(label);
}
