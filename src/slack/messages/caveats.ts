import type { Comparison } from '../../core/comparison.js';
import { basisChangeInWords } from '../../core/source-words.js';
import type { CandidateView } from '../../flows/views/candidates.js';
import type { Caveats, OwnCaveats } from '../../flows/views/other-changes.js';
import type { Inline } from '../blocks/text.js';
import { undecidedLine, variantLine } from './edits.js';
import type { Lines } from './source-lines.js';

/** What must stand beside a candidate's edits, on its card and in a dialog, lest they be taken for more than they are. */
export function caveatLines(
  { candidate, decidable }: CandidateView,
  comparison: Comparison | null,
  caveats: Caveats,
): Lines {
  const [removes, adds] = [Boolean(comparison?.wordsRemoved), Boolean(comparison?.wordsAdded)];
  return [
    // It stays on a closed card, which would otherwise put our own edit down to the partner.
    !candidate.ruleOnly && caveats.alsoChanged && [basisChangeInWords(caveats.alsoChanged)],
    decidable &&
      candidate.ruleOnly && [
        'What is still watched had not changed when the page was read anew.',
        removes && ' Struck-out text leaves the watch.',
        comparison?.edits.some(({ kind, document }) => kind === 'removed' && document) &&
          ' A document that has left it was not read again.',
        adds && ' Bold text enters the watch, and may have changed unseen.',
        removes && adds && ' Words that are marked both ways stay watched.',
      ],
    ...unshownChangeLines(comparison, caveats),
    ...caveats.beforeEdits.map(undecidedLine),
  ];
}

/** What else may have become of the page, which the edits do not show. */
export function unshownChangeLines(
  comparison: Comparison | null,
  { fromVariants, isRuleNewer }: OwnCaveats,
): Inline[][] {
  const mayBeBack = isRuleNewer && Boolean(comparison?.wordsRemoved);
  return [
    ...fromVariants.map(variantLine),
    ...(mayBeBack
      ? [['The rule was edited after this was seen, so struck-out text may be back on the page, unwatched.']]
      : []),
  ];
}
