/** The languages whose names are understood when a source does not state its own. */
export const COMMON_LANGUAGES = ['en', 'de', 'fr', 'es', 'pl', 'it', 'nl', 'pt'];

/** Names in lower case and without full stops, each with its number. */
export type Names = [name: string, number: number][];

/** January is 1. Holds the forms that stand in a date as well, such as the Polish `maja`. */
export function monthNames(language: string): Names {
  const days = Array.from({ length: 12 }, (_, month) => Date.UTC(2024, month, 15));
  return namesOf(language, 'month', days, [
    { month: 'long' },
    { month: 'short' },
    { month: 'long', day: 'numeric' },
    { month: 'short', day: 'numeric' },
  ]);
}

/** Monday is 1. */
export function weekdayNames(language: string): Names {
  const days = Array.from({ length: 7 }, (_, day) => Date.UTC(2024, 0, 1 + day));
  return namesOf(language, 'weekday', days, [{ weekday: 'long' }, { weekday: 'short' }]);
}

function namesOf(language: string, part: string, days: number[], styles: Intl.DateTimeFormatOptions[]): Names {
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(language, { ...style, timeZone: 'UTC', calendar: 'gregory' });
    return days.flatMap((day, index): Names => {
      const name = format.formatToParts(day).find(({ type }) => type === part)?.value ?? '';
      return /^\p{L}\D*$/u.test(name) ? [[name.toLowerCase().replaceAll('.', ''), index + 1]] : [];
    });
  });
}
