import { COMMON_LANGUAGES } from './calendar-names.js';

/** The first language of an Accept-Language value, if it is one whose conventions are known. */
export function localeOf(language: string | undefined): Intl.Locale | null {
  const [tag = ''] = language?.trim().split(/[,;\s]/) ?? [];
  return localeOfTag(tag);
}

// It is asked for with every figure, and an empty tag throws.
const localeOfTag = perLanguage((tag): Intl.Locale | null => {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag).length > 0 ? new Intl.Locale(tag) : null;
  } catch {
    return null;
  }
});

/** What `read` finds in the source's language; failing that, all that it finds in any common one. */
export function inLanguages(locale: Intl.Locale | null, read: (language: string) => string[]): string[] {
  const own = locale ? read(locale.baseName) : [];
  return own.length > 0 ? own : COMMON_LANGUAGES.flatMap(read);
}

/** Lower case without accents, since people type `miercoles` and `sroda`. */
export function fold(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ł', 'l')
    .replace(/[‐‑‒–—−~〜]/g, '-')
    .normalize('NFC');
}

/** What stands between the two ends of a range, in folded text. */
export const UNTIL = String.raw` ?(?:-|to|until|till|through|bis(?: zum)?|a(?: las?)?|au|al|jusqu['’]au?|hasta(?: el| las?)?|do|alle|tot) ?`;

/** Building a formatter is slow, and there are only so many languages. */
export function perLanguage<T>(build: (language: string) => T): (language: string) => T {
  const built = new Map<string, T>();
  return (language) => {
    if (!built.has(language)) built.set(language, build(language));
    return built.get(language) as T;
  };
}
