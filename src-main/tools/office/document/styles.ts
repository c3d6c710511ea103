import type { IBaseParagraphStyleOptions, IBorderOptions, ILevelsOptions, IStylesOptions } from 'docx'

/** Lengths are in twentieths of a point, and font sizes in halves. */
export const MARGIN = 1304
export const INDENT = 400
export const LIST_LEVELS = 9
export const HEADER_FILL = 'E9EEF5'
export const MUTED = '595959'

const A4 = { width: 11_906, height: 16_838 }
const LETTER = { width: 12_240, height: 15_840 }
const LETTER_COUNTRIES = ['US', 'CA', 'MX', 'PH', 'CL', 'CO', 'VE']
const ACCENT = '1F3864'
const CODE = { font: 'Consolas', size: 19 }
const CODE_FILL = { type: 'clear', fill: 'F4F5F7' } as const

export const RULE: IBorderOptions = { style: 'single', size: 4, color: 'BFC7D3' }

export const PAGE = LETTER_COUNTRIES.includes(
  new Intl.Locale(Intl.DateTimeFormat().resolvedOptions().locale).region ?? '',
)
  ? LETTER
  : A4
export const TEXT_WIDTH = PAGE.width - 2 * MARGIN

function heading(level: number, size: number, before: number): IBaseParagraphStyleOptions {
  return {
    run: { size, bold: true, italics: level > 4, color: level > 5 ? MUTED : ACCENT },
    paragraph: {
      spacing: { before, after: 100, line: 240, lineRule: 'auto' },
      keepNext: true,
      keepLines: true,
      outlineLevel: level - 1,
    },
  }
}

export const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: 'Calibri', size: 22 },
      paragraph: { spacing: { after: 140, line: 269, lineRule: 'auto' } },
    },
    heading1: heading(1, 38, 360),
    heading2: heading(2, 29, 320),
    heading3: heading(3, 24, 240),
    heading4: heading(4, 22, 200),
    heading5: heading(5, 22, 200),
    heading6: heading(6, 22, 200),
    listParagraph: { paragraph: { spacing: { after: 60 } } },
    footnoteText: { run: { size: 18 }, paragraph: { spacing: { after: 40, line: 240, lineRule: 'auto' } } },
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    {
      id: 'Quote',
      name: 'Quote',
      basedOn: 'Normal',
      quickFormat: true,
      run: { italics: true, color: MUTED },
      paragraph: { indent: { left: INDENT }, border: { left: { ...RULE, size: 18, space: 10 } } },
    },
    {
      id: 'Code',
      name: 'Code',
      basedOn: 'Normal',
      run: { ...CODE, noProof: true },
      paragraph: {
        shading: CODE_FILL,
        spacing: { before: 120, after: 200, line: 240, lineRule: 'auto' },
        indent: { left: 120, right: 120 },
        border: Object.fromEntries(
          ['top', 'left', 'bottom', 'right'].map((side) => [
            side,
            { ...RULE, color: CODE_FILL.fill, space: 6 },
          ]),
        ),
      },
    },
    {
      id: 'TableText',
      name: 'Table Text',
      basedOn: 'Normal',
      run: { size: 20 },
      paragraph: { spacing: { after: 0, line: 240, lineRule: 'auto' } },
    },
    {
      id: 'TableHeading',
      name: 'Table Heading',
      basedOn: 'TableText',
      run: { bold: true, color: ACCENT },
      paragraph: { keepNext: true },
    },
  ],
  characterStyles: [
    { id: 'InlineCode', name: 'Inline Code', run: { ...CODE, shading: CODE_FILL, noProof: true } },
  ],
}

/** The levels of one list, which starts at `start` on its own level. */
export function listLevels(own: number, start: number | undefined): ILevelsOptions[] {
  return Array.from({ length: LIST_LEVELS }, (_, level) => ({
    level,
    format:
      start === undefined
        ? 'bullet'
        : (['decimal', 'lowerLetter', 'lowerRoman'] as const)[start === 1 ? level % 3 : 0],
    text: start === undefined ? '•–'.charAt(level % 2) : `%${level + 1}.`,
    start: level === own ? start : 1,
    style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: INDENT - 60 } } },
  }))
}
