import { weekdayNames } from './calendar-names.js';
import { fold, perLanguage } from './language.js';

/**
 * What a word means, as one character: a day from `1` (Monday) to `7`, `-` for "to", `!` for "except", nothing for
 * filler. `A` is all days, `W` Monday to Friday, `E` the weekend, and `V` working days that may include Saturday.
 */
type Words = Record<string, string>;

/** Beyond the names that Intl knows. Folded, with `_` for a space. */
const WORDS: Record<string, Words> = {
  en: {
    1: 'mo',
    2: 'tu tues',
    3: 'we weds',
    4: 'th thur thurs',
    5: 'fr',
    6: 'sa',
    7: 'su',
    '-': 'to through thru until till',
    '!': 'except excluding but_not',
    A: 'daily every_day everyday all_week any_day 7_days_a_week seven_days_a_week',
    W: 'weekday weekdays working_days business_days',
    E: 'weekend weekends',
    '': 'and or on at the from every only valid open available inclusive',
  },
  de: {
    6: 'sonnabend sonnabends',
    '-': 'bis',
    '!': 'außer ausser ausgenommen',
    A: 'taglich tgl jeden_tag',
    W: 'wochentags wochentagen unter_der_woche',
    V: 'werktags werktage werktagen',
    E: 'wochenende wochenenden',
    '': 'und u oder sowie von am an jeden immer nur gultig geoffnet einschließlich',
  },
  fr: {
    '-': 'au a jusqu_au',
    '!': 'sauf hors excepte',
    A: 'tous_les_jours 7j_7 7_jours_sur_7',
    W: 'en_semaine jours_ouvres',
    V: 'jours_ouvrables',
    E: 'weekend weekends week_end week_ends',
    '': 'et ou du de le les tous chaque uniquement valable ouvert inclus',
  },
  es: {
    1: 'l lu',
    2: 'ma',
    3: 'x mi',
    4: 'j ju',
    5: 'v vi',
    6: 's sa',
    7: 'd do',
    '-': 'a al hasta',
    '!': 'excepto salvo menos',
    A: 'todos_los_dias a_diario diariamente',
    W: 'entre_semana',
    V: 'laborables dias_laborables',
    E: 'fin_de_semana fines_de_semana',
    '': 'y o de del desde el los todos cada solo valido abierto',
  },
  pl: {
    1: 'pn poniedzialku poniedzialki',
    2: 'wtorku wtorki',
    3: 'srody srode',
    4: 'cz czwartku czwartki',
    5: 'pia piatku piatki',
    6: 'sb so soboty sobote',
    7: 'nd ndz nie niedzieli niedziele niedziel',
    '-': 'do',
    '!': 'oprocz z_wyjatkiem',
    A: 'codziennie caly_tydzien',
    W: 'dni_robocze',
    V: 'dni_powszednie',
    E: 'weekend weekendy',
    '': 'i oraz lub od w we tylko czynne',
  },
  it: { '-': 'a al alla', '!': 'tranne', A: 'tutti_i_giorni', E: 'fine_settimana', '': 'e da dal il la' },
  nl: { '-': 'tot tot_en_met t_m', '!': 'behalve', A: 'dagelijks', W: 'werkdagen', E: 'weekend', '': 'en van op' },
  pt: { '-': 'a ate', '!': 'exceto', A: 'todos_os_dias', W: 'dias_uteis', E: 'fim_de_semana', '': 'e de' },
};

/** Gives a function that spells folded text in those characters. What it does not know stays as it is. */
export const weekdaySpeller = perLanguage((language) => {
  const meanings = new Map<string, string>();
  for (const [name, number] of weekdayNames(language)) {
    for (const form of [name, `${name}s`]) meanings.set(fold(form).replace(/[ -]/g, '_'), String(number));
  }
  for (const [meaning, words] of Object.entries(WORDS[new Intl.Locale(language).language] ?? {})) {
    for (const word of words.split(' ')) meanings.set(word, meaning);
  }
  const words = [...meanings.keys()].sort((a, b) => b.length - a.length);
  const gap = "[ '’/-]";
  const pattern = new RegExp(`(?<!\\p{L})(?:${words.join('|').replaceAll('_', gap)})(?!\\p{L})|[\\d!]`, 'gu');
  return (text: string): string =>
    text.replace(pattern, (word) => meanings.get(word.replace(new RegExp(gap, 'g'), '_')) ?? '?');
});
