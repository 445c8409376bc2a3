import type { Command } from 'commander';

export interface RuleFlags {
  rule?: string;
  watch?: string;
  allowFormat?: string;
  select?: string[];
  remove?: string[];
  from?: string;
  to?: string;
  dropLine?: string[];
  keepLine?: string[];
  order?: string;
  mask?: string[];
  anchor?: string[];
  minLength?: string;
  links?: string;
  render?: boolean;
  follow?: string[];
  unfollow?: string[];
  host?: string[];
  items?: string;
  key?: string[];
  context?: string[];
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withRuleFlags(command: Command): Command {
  return command
    .option('--watch <kind>', 'text (default), auto, pdf, json, markup, bytes, sentinels or manual')
    .option('--allow-format <format>', 'for auto: a format to read though the accepted version has another')
    .option('--select <selector>', 'what to read: CSS, xpath:… or a JSON path (repeatable)', repeatable)
    .option('--remove <selector>', 'what to leave out (repeatable)', repeatable)
    .option('--from <phrase>', 'start at the line with this phrase')
    .option('--to <phrase>', 'end at the line with this phrase')
    .option('--drop-line <pattern>', 'ignore the lines that match (repeatable)', repeatable)
    .option('--keep-line <pattern>', 'keep only the lines that match (repeatable)', repeatable)
    .option('--order <how>', 'keep (default), or ignore: lines that only moved are no change')
    .option('--mask <pattern>', 'ignore the matching part of a line (repeatable)', repeatable)
    .option('--anchor <text>', 'a phrase that must be in the text (repeatable)', repeatable)
    .option('--min-length <n>', 'the least number of characters')
    .option('--links <which>', 'link targets that count as text: documents (default), all or none')
    .option('--render', 'read the page in a browser, which runs its scripts')
    .option('--no-render', 'read it without a browser')
    .option(
      '--follow <links>',
      'watch what the page links to as well: documents, or a selector (repeatable)',
      repeatable,
    )
    .option('--unfollow <url>', 'a document to leave out (repeatable)', repeatable)
    .option('--host <name>', 'another host that redirects and followed links may lead to (repeatable)', repeatable)
    .option('--items <selector>', 'for sentinels: the entries of the index')
    .option('--key <selector>', 'for sentinels: a stable part of an entry (repeatable)', repeatable)
    .option('--context <selector>', 'for sentinels: what to show with an entry (repeatable)', repeatable)
    .option('--rule <file>', 'take any rule key from a YAML or JSON file');
}
