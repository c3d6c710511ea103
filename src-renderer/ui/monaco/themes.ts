import type { editor } from 'monaco-editor/editor.js'

/** Monaco takes only literal colours, so these repeat the ones in tokens.css. */
const PALETTES = {
  light: {
    page: '#ffffff',
    band: '#f7f7f9',
    text: '#1c1d24',
    faint: '#6a6c79',
    added: '#1fa554',
    removed: '#e5484d',
    keyword: '#7a3ec8',
    string: '#177640',
    number: '#a8510a',
    name: '#2a5cc4',
  },
  dark: {
    page: '#17181c',
    band: '#1f2026',
    text: '#e7e7ec',
    faint: '#8d8f9c',
    added: '#3fc97c',
    removed: '#f2555a',
    keyword: '#c4a0f5',
    string: '#8fd3a5',
    number: '#eeb07a',
    name: '#8cb4f7',
  },
}

export function themeFor(scheme: keyof typeof PALETTES): editor.IStandaloneThemeData {
  const colours = PALETTES[scheme]
  return {
    base: scheme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      { token: '', foreground: colours.text, background: colours.page },
      { token: 'comment', foreground: colours.faint },
      { token: 'keyword', foreground: colours.keyword },
      { token: 'string', foreground: colours.string },
      { token: 'string.yaml', foreground: colours.text },
      { token: 'regexp', foreground: colours.string },
      { token: 'number', foreground: colours.number },
      { token: 'type', foreground: colours.name },
    ],
    colors: {
      'editor.background': colours.page,
      'editor.foreground': colours.text,
      'editor.lineHighlightBackground': colours.band,
      'editorLineNumber.foreground': colours.faint,
      'editorLineNumber.activeForeground': colours.text,
      'diffEditor.insertedLineBackground': `${colours.added}1c`,
      'diffEditor.insertedTextBackground': `${colours.added}1c`,
      'diffEditor.removedLineBackground': `${colours.removed}1c`,
      'diffEditor.removedTextBackground': `${colours.removed}1c`,
      'diffEditor.unchangedRegionBackground': colours.band,
      'diffEditor.unchangedRegionForeground': colours.faint,
      'diffEditor.unchangedRegionShadow': '#00000000',
      'scrollbarSlider.background': `${colours.faint}4d`,
      ...Object.fromEntries(
        [1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, colours.text]),
      ),
      'scrollbar.shadow': '#00000000',
    },
  }
}
