import { fold, inLanguages } from './language.js';
import { TIMES } from './times.js';
import { weekdaySpeller } from './weekday-words.js';

const NAMES = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const WEEK = '1234567';

/** `Mon-Fri` or `Mon,Wed,Sat-Sun`. One unknown word spoils the reading, since it could be "not" or "closed". */
export function readWeekdays(written: string, locale: Intl.Locale | null): string[] {
  const text = fold(written).replace(TIMES, (time) => (/^\d+$/.test(time) ? time : ' '));
  return inLanguages(locale, (language) => {
    const spelled = weekdaySpeller(language)(text)
      .replace(/[\s.,;:&+/()*]/g, '')
      .replace(/[AWE]/g, (group) => ({ A: '1-7', W: '1-5' })[group] ?? '6-7');
    return ['1-5', '1-6'].flatMap((workingDays) => daysOf(spelled.replaceAll('V', workingDays)));
  });
}

function daysOf(spelled: string): string[] {
  const [whole, included = '1-7', excluded = ''] = /^((?:\d(?:-\d)?)+)?(?:!((?:\d(?:-\d)?)+))?$/.exec(spelled) ?? [];
  if (!whole) return [];
  const isOn = (day: string): boolean => expand(included).includes(day) && !expand(excluded).includes(day);
  const runs = WEEK.replace(/\d/g, (day) => (isOn(day) ? day : ' ')).match(/\d+/g) ?? [];
  const name = (day: string | undefined): string => NAMES[Number(day) - 1] ?? '';
  const value = runs.map((run) => (run.length === 1 ? name(run) : `${name(run[0])}-${name(run.at(-1))}`)).join(',');
  return value === '' ? [] : [value];
}

/** A range may run over the weekend: `Fri–Mon`. */
function expand(days: string): string {
  return days.replace(/(\d)-(\d)/g, (_, from: string, to: string) => {
    const onwards = (WEEK + WEEK).slice(WEEK.indexOf(from));
    return onwards.slice(0, onwards.indexOf(to) + 1);
  });
}
