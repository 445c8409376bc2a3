import { hiddenMark } from '../html/line-writer.js';
import { normaliseLine } from '../text/normalise.js';
import type { Styles } from './styles.js';
import { childrenNamed, find, isOn, type Tag, valueAt } from './tree.js';

/** Fields that Word fills in anew when pages move or the file is saved. */
const VOLATILE_FIELD = /^\s*(?:PAGE|NUMPAGES|SECTIONPAGES|PAGEREF|DATE|TIME|SAVEDATE|PRINTDATE|REVNUM|EDITTIME)\b/i;
const LINK_FIELD = /^\s*HYPERLINK\s+"([^"]+)"/i;
const [STRUCK, INSERTED] = ['~~', '++'];
const CHARACTERS: Partial<Record<string, string>> = { tab: ' ', ptab: ' ', cr: '\n', noBreakHyphen: '-' };

/** What the paragraphs of one part share. */
export interface Surroundings {
  styles: Styles;
  /** ` <address>` for a link that the rule watches, and else nothing. */
  linkTo(address: string | undefined): string;
  addressOf(relationship: string): string | undefined;
  /** The mark of a footnote or an endnote. */
  noteMark(reference: Tag): string;
  /** The fields that are open, which may run over several paragraphs. */
  fields: { instruction: string }[];
}

interface Piece {
  text: string;
  /** Stands on both sides of it. */
  mark: string;
  shift: string;
}

/** The text of a paragraph, the same however Word has cut it into runs, and the text boxes that hang on it. */
export function readParagraph(paragraph: Tag, around: Surroundings): { text: string; boxes: Tag[] } {
  const { styles, fields } = around;
  const pieces: Piece[] = [];
  const boxes: Tag[] = [];
  let hidden = '';
  const write = (text: string, mark = '', shift = ''): void => {
    if (text === '' || fields.some(({ instruction }) => VOLATILE_FIELD.test(instruction))) return;
    const last = pieces.at(-1);
    if (last?.mark === mark && last.shift === shift) last.text += text;
    else pieces.push({ text, mark, shift });
  };
  const endField = (): void => write(around.linkTo(LINK_FIELD.exec(fields.pop()?.instruction ?? '')?.[1]));

  const visit = (tag: Tag, mark: string, shift: string): void => {
    const { name, attributes } = tag;
    const within = (inner = mark, shifted = shift): void =>
      contentOf(tag).forEach((child) => visit(child, inner, shifted));
    switch (name) {
      case 'pPr':
      case 'rPr':
        break;
      case 't':
      case 'delText':
        write(tag.text, mark, shift);
        break;
      case 'r': {
        const isStruck = ['strike', 'dstrike'].some((property) => isOn(styles.property(tag, 'rPr', property)));
        const alignment = valueAt(styles.property(tag, 'rPr', 'vertAlign'));
        if (isOn(styles.property(tag, 'rPr', 'vanish')))
          hidden += childrenNamed(tag, 't')
            .map(({ text }) => text)
            .join('');
        within(isStruck ? STRUCK : mark, alignment === 'superscript' ? '^' : alignment === 'subscript' ? '_' : '');
        break;
      }
      case 'ins':
      case 'moveTo':
        within(INSERTED);
        break;
      case 'del':
      case 'moveFrom':
        within(STRUCK);
        break;
      case 'br':
        write(attributes.type === 'page' || attributes.type === 'column' ? ' ' : '\n', mark);
        break;
      case 'sym':
        write(String.fromCharCode(parseInt(attributes.char ?? '', 16)), mark);
        break;
      case 'footnoteReference':
      case 'endnoteReference':
        write(around.noteMark(tag), mark);
        break;
      case 'txbxContent':
        boxes.push(tag);
        break;
      case 'hyperlink':
        within();
        write(around.linkTo(around.addressOf(attributes.id ?? '')), mark);
        break;
      case 'fldSimple':
        fields.push({ instruction: attributes.instr ?? '' });
        within();
        endField();
        break;
      case 'instrText': {
        const field = fields.at(-1);
        if (field) field.instruction += tag.text;
        break;
      }
      case 'fldChar':
        if (attributes.fldCharType === 'begin') fields.push({ instruction: '' });
        write(choiceIn(find(tag, 'ffData')), mark);
        if (attributes.fldCharType === 'end') endField();
        break;
      default:
        write(CHARACTERS[name] ?? '', mark);
        within();
    }
  };
  for (const child of paragraph.children) visit(child, '', '');
  const text = pieces.map(marked).join('');
  return { text: hidden === '' ? text : text + hiddenMark(normaliseLine(text), hidden), boxes };
}

/** Of several forms of one thing, such as a text box for new and for old versions of Word, only the first. */
export function contentOf(tag: Tag): Tag[] {
  return tag.name === 'AlternateContent' ? tag.children.slice(0, 1) : tag.children;
}

function marked({ text, mark, shift }: Piece): string {
  // `10^2` is not 102, but `1st` is the same word raised or not.
  const shifted = /^\d/.test(text) ? shift + text : text;
  return mark === '' ? shifted : shifted.replace(/\S(?:.*\S)?/g, (words) => mark + words + mark);
}

/** The state of a check box or a drop-down list of an older form, which is not among its runs. */
function choiceIn(field: Tag | undefined): string {
  const [box, list] = [find(field, 'checkBox'), find(field, 'ddList')];
  if (box) return isOn(find(box, 'checked') ?? find(box, 'default')) ? '☒' : '☐';
  return valueAt(childrenNamed(list, 'listEntry')[Number(valueAt(list, 'result') ?? 0)]) ?? '';
}
