/** The common ones. Any other is shown by its name, as Slack shows an emoji that a workspace lacks. */
// prettier-ignore
const EMOJI = new Map(Object.entries({
  '+1': '👍', alarm_clock: '⏰', arrow_right: '➡️', arrow_up: '⬆️', arrows_counterclockwise: '🔄',
  ballot_box_with_check: '☑️', bar_chart: '📊', bell: '🔔', black_circle: '⚫', book: '📖', bookmark: '🔖',
  bulb: '💡', bust_in_silhouette: '👤', calendar: '📆', clipboard: '📋', clock3: '🕒', construction: '🚧',
  date: '📅', double_vertical_bar: '⏸️', exclamation: '❗', eyes: '👀', fast_forward: '⏩', file_folder: '📁',
  gear: '⚙️', ghost: '👻', grey_question: '❔', hammer_and_wrench: '🛠️', heavy_check_mark: '✔️',
  heavy_minus_sign: '➖', heavy_plus_sign: '➕', hourglass: '⌛', hourglass_flowing_sand: '⏳', inbox_tray: '📥',
  information_source: 'ℹ️', label: '🏷️', large_blue_circle: '🔵', large_green_circle: '🟢',
  large_orange_circle: '🟠', large_yellow_circle: '🟡', leftwards_arrow_with_hook: '↩️', link: '🔗', lock: '🔒',
  mag: '🔍', mega: '📣', memo: '📝', moneybag: '💰', new: '🆕', newspaper: '📰', no_entry: '⛔',
  no_entry_sign: '🚫', package: '📦', page_facing_up: '📄', paperclip: '📎', pencil2: '✏️', pushpin: '📌',
  question: '❓', raising_hand: '🙋', red_circle: '🔴', repeat: '🔁', rewind: '⏪', rotating_light: '🚨',
  scales: '⚖️', scroll: '📜', sparkles: '✨', speech_balloon: '💬', stopwatch: '⏱️', sunny: '☀️', tada: '🎉',
  thumbsup: '👍', triangular_flag_on_post: '🚩', warning: '⚠️', wastebasket: '🗑️', wave: '👋',
  white_check_mark: '✅', white_circle: '⚪', wrench: '🔧', x: '❌',
}));

export const emojiNamed = (name: string): string => EMOJI.get(name) ?? `:${name}:`;

export const withEmoji = (text: string): string =>
  text.replace(/:([a-z\d_+-]+):/g, (_, name: string) => emojiNamed(name));
