/** Signs in a line of text that it may state terms, wherever on the page it stands. */

const currency = String.raw`[$¢-¥฿₠-₿＄￥]|\b(?:EUR|USD|GBP|CHF|SEK|NOK|DKK|PLN|CZK|HUF|CAD|AUD|JPY|INR|BRL|RON|AED|[Ee]uros?|kr|Ft|lei|Rs)\b|zł|Kč|руб|грн|лв|元|円|원`;
const period = String.raw`(?:(?:business |working )?days?|weeks?|months?|hours?|nights?|Tagen?|Werktagen?|Wochen?|Monaten?|Stunden?|jours?|semaines?|mois|heures?|días?|dias?|semanas?|meses|horas?|giorni|settimane|mesi|dagen|weken|maanden|dni|dagar|dage)\b`;
const figure = new RegExp(String.raw`(?:${currency}) ?\d|\d(?:[.,]-)? ?(?:${currency}|%(?!\d)|${period}(?! ago))`);
/** As headlines write it, and in years: "Within 30 Days", "30-day", "2 years". Not an age, a countdown or a jubilee. */
const headlinePeriod = new RegExp(
  String.raw`\b(?<!(?:vor|il y a|hace|há) |[.,:])[1-9]\d{0,2}[ ‑-](?:${period}|(?:years?|Jahre?n?|ans|años?|anos|anni|jaar)\b)(?! (?:ago|fa|geleden|left|to go|of (?:exp|exc|serv|inno)\w+)\b)`,
  'i',
);
const countdown = new RegExp(String.raw`\d ?${period}\W{1,3}\d+ ?(?:${period}|min)`, 'i');
const invitation =
  /\?|\b(?:helpful|useful|feedback|comments?|repl(?:y|ies)|rated?|reviews?|ratings|stars?|follow us|share (?:this|on|it|via|with)|hilfreich|bewert\w+|kommentar\w*|teilen|utiles?|avis|partage[rz]|compart\w+|condividi|delen)\b|útil/i;
const price = new RegExp(String.raw`(?:${currency}) ?\d|\d(?:[.,]-)? ?(?:${currency}|%(?!\d))`);
/** Other than zero, which is what an empty basket or an unfilled template shows. */
const amount = new RegExp(String.raw`(?:${currency})\s?[0.,]{0,6}[1-9]|[1-9][0.,-]{0,12}\s?(?:${currency})`);
const rate = /(?<![\d.,])(?:\d{1,6}[.,]\d{1,4}(?![\d.,])|\d{1,3} ?%)|\| \d+(?= [|/]|$)/gm;
const LEAST_RATES = 3;
/** The name of a shop's department: "Gifts under €50". */
const priceRange = /\b(?:under|unter|moins de|menos de) \S?\d+\S*(?: \p{Sc})?|\S*\d (?:and|&) under/giu;
const offer =
  /\bfree (?:\w+ ){0,2}(?:shipping|delivery|returns?|gifts?)\b|\b(?:use|with|promo|coupon) code\b|\b(?:buy|get) (?:one|\d)\b|\bBOGO\b|\bgratis\b|kostenlose\w* (?:versand|lieferung|rück)|versandkostenfrei|(?:livraison|retours?) (?:gratuit|offert)|(?:env[ií]o|spedizione|consegna) gratuit|送料無料|包邮/i;
const legalText =
  /polic(?:y|ies)|privacy|agreement|addendum|guidelines|legal|licen[cs]e|processors|cookie|\b(?:agb|cg[uv]|dpa|eula)\b|datenschutz|richtlinie|impressum|confidentialité|politi(?:que|ca)|mentions|privacidad|términos|termini|termos|regulamin/i;
const footnote = /^(?:[*†‡§¹²³⁴⁵⁶⁷⁸⁹]|\^\d|\(\d\)|\[\d\]|\d\) ?\p{L})/u;
const condition =
  /\b(?:valid|effective (?:date|from|as of)|expires?|excludes?|excluding|subject to|eligible|refundable|cannot be combined|(?:offer|promotion) (?:ends|is|applies)|(?:conditions|terms|fees|restrictions) apply|gültig|gilt|ausgenommen|solange|valable|sous réserve|cumulable|válid[oa]|valid[oa]|geldig|ważn[ay]|gäller)(?!\p{L})/iu;
const copyright =
  /^©|©.{0,60}?\d{4}|\d{4}.{0,60}?©|(?:\(c\)|copyright) ?(?:©|\d{4})|all rights reserved|droits réservés|rechte vorbehalten/i;
const serverStamp = /\d:\d\d:\d\d|\b(?:generated|rendered|served|visitors?|queries|besucher|visiteurs?)\b/i;
const otherPages =
  /^(?:(?:related|recent(?:ly viewed)?|latest|popular|similar|recommended|more|other) (?:articles|posts|stories|news|questions)|articles in this section|you (?:may|might) also like|read next|(?:more )?from (?:the|our) blog|(?:verwandte|ähnliche|neueste|zuletzt angesehene) (?:beiträge|artikel)|beiträge in diesem abschnitt|das könnte (?:sie|dich) auch interessieren|articles (?:associés|connexes|similaires|récents|consultés récemment|dans cette section)|à lire aussi|vous aimerez aussi|art[ií](?:culos|gos) relacionados|articoli correlati|gerelateerde artikelen)\W*$/i;
const month = 'jan|ene|gen|f[eé][bv]|m[aä][aeiryz]|a[pvb]r|ju[nil]|giu|lug|a[ugo][goû]|se[pt]|o[ckut]t|nov|d[eéi][cz]';
const date = new RegExp(
  String.raw`\d{4}[-/年]\d|\d[./]\d\d?[./]\d\d|\b\d\d?(?:\.|st|nd|rd|th|er)? (?:de |of )?(?:${month})|\b(?:${month})\S{0,7} \d`,
  'i',
);

/** A price, a percentage, a period, a footnote or the words of a condition. */
export function statesTerms(line: string): boolean {
  if (figure.test(line) || condition.test(line) || (footnote.test(line) && line.length > 15)) return true;
  return headlinePeriod.test(line) && !countdown.test(line);
}

/** It asks the visitor to rate, comment or share, or tells how others did. */
export function asksForFeedback(line: string): boolean {
  return invitation.test(line);
}

/** Nothing but the year and the owner. */
export function isBareCopyright(line: string): boolean {
  return /^(?:copyright ?)?(?:©|\(c\)|copyright) ?(?:\d{4} ?[-–] ?)?\d{4},?(?: \S+){0,4}$/i.test(
    line.replace(/\W*(?:all rights reserved|tous droits réservés|alle rechte vorbehalten)\.?$/i, ''),
  );
}

/** An amount of money or a percentage. */
export function hasPrice(line: string): boolean {
  return price.test(line);
}

export function hasAmount(text: string): boolean {
  return amount.test(text);
}

/** An amount of money; or several percentages, decimals or cells with a number, whose unit is named elsewhere. */
export function givesPrices(lines: string[]): boolean {
  const text = lines.join('\n');
  return hasAmount(text) || new Set(text.match(rate)).size >= LEAST_RATES;
}

/** A price, or what a shop offers without one. */
export function makesOffer(line: string): boolean {
  return offer.test(line) || (statesTerms(line.replace(priceRange, '')) && !isCopyright(line));
}

/** The title of terms, a policy or a contract. */
export function namesLegalText(title: string): boolean {
  return namesTerms(title) || legalText.test(title);
}

/** Words that limit a promise. Too common to mean much in a footer, but telling in a box that advertises one. */
export function restricts(line: string): boolean {
  return /\b(?:only|not|no|must|cancel\w*|limit\w*|until|ends|except|minimum|maximum|nur|nicht|kein\w*|kündb\w+|bis|seulement|uniquement|sauf|sans engagement|jusqu|s[oó]lo|hasta|fino|alleen|niet)\b/i.test(
    line,
  );
}

export function namesTerms(heading: string): boolean {
  return /terms|conditions|exclusions|(?:small|fine) print|bedingungen|condi[cz]ion|condições|voorwaarden|warunki|villkor/i.test(
    heading,
  );
}

/** A numbered clause, an annex, or a list that terms refer to. */
export function namesPart(heading: string): boolean {
  return (
    /^(?:§|\d+(?:\.\d+)*[.)] |\d+(?:\.\d+)+ )|\b(?:anne[xk]|appendix|schedule|exhibit|anlage|anhang|allegato|bijlage)/i.test(
      heading,
    ) ||
    /processors|third.part|providers|recipients|participating|eligible|excluded|auftragsverarbeiter|dienstleister|teilnehmende|sous-traitants|destinataires/i.test(
      heading,
    )
  );
}

/** What heads the teasers of other pages. Related documents and policies may be part of the terms, and are not meant. */
export function namesOtherPages(heading: string): boolean {
  return otherPages.test(heading);
}

export function hasDate(line: string): boolean {
  return date.test(line) && !isCopyright(line);
}

export function isCopyright(line: string): boolean {
  return copyright.test(line);
}

export function isSentence(line: string): boolean {
  if (isCopyright(line) || (line.length < 100 && serverStamp.test(line))) return false;
  return line.length >= 100 || /[。；]/.test(line) || (line.length >= 20 && /[.;]["”»)]?$/.test(line));
}
