import type { editor } from 'monaco-editor/editor.js'
import { colourOf, type Scheme } from '../theme'

/** The share of the text's colour in every other, so that code reads well on the washes of a diff too. */
const INK = 0.3

const TOKENS = {
  '--text-faint': ['comment', 'metatag'],
  '--code-keyword': ['keyword', 'tag', 'annotation'],
  '--code-string': ['string', 'regexp', 'attribute.value'],
  '--code-number': ['number', 'constant'],
  '--code-name': ['type', 'attribute.name', 'key', 'variable'],
}

/** Monaco takes only literal colours, so these are read from the tokens of the scheme in force. */
export function themeFor(scheme: Scheme): editor.IStandaloneThemeData {
  const [page, text, faint] = [colourOf('--page'), colourOf('--text'), inked('--text-faint')]
  const [added, removed] = [colourOf('--good-wash'), colourOf('--bad-wash')]
  const band = colourOf(scheme === 'dark' ? '--raised' : '--side')
  return {
    base: scheme === 'dark' ? 'vs-dark' : 'vs',
    // Some of the base theme's colours have too little contrast.
    inherit: false,
    rules: [
      { token: '', foreground: text, background: page },
      ...Object.entries(TOKENS).flatMap(([name, tokens]) => {
        const foreground = inked(name)
        return tokens.map((token) => ({ token, foreground }))
      }),
      { token: 'string.yaml', foreground: text },
      { token: 'emphasis', fontStyle: 'italic' },
      { token: 'strong', fontStyle: 'bold' },
    ],
    colors: {
      focusBorder: colourOf('--accent-text'),
      'editor.background': page,
      'editor.foreground': text,
      'editor.lineHighlightBackground': band,
      'editorLineNumber.foreground': faint,
      'editorLineNumber.dimmedForeground': faint,
      'editorLineNumber.activeForeground': text,
      'diffEditor.insertedLineBackground': added,
      'diffEditor.insertedTextBackground': added,
      'diffEditor.removedLineBackground': removed,
      'diffEditor.removedTextBackground': removed,
      'diffEditor.unchangedRegionBackground': band,
      'diffEditor.unchangedRegionForeground': faint,
      'diffEditor.unchangedRegionShadow': '#00000000',
      'scrollbarSlider.background': `${faint}4d`,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, text])),
      'editorBracketHighlight.unexpectedBracket.foreground': text,
      'scrollbar.shadow': '#00000000',
    },
  }
}

function inked(token: string): string {
  const [own, text] = [colourOf(token), colourOf('--text')]
  const channels = [1, 3, 5].map((at) => {
    const channelOf = (colour: string): number => parseInt(colour.slice(at, at + 2), 16)
    return Math.round(channelOf(own) * (1 - INK) + channelOf(text) * INK)
  })
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`
}
