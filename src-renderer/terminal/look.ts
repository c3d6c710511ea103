import type { ITerminalOptions, ITheme } from '@xterm/xterm'
import { colourOf, useScheme } from '../ui/theme'

export const FONT_SIZE = 12

const LIGHT: ITheme = {
  black: '#1c1d24',
  cyan: '#0b6e7a',
  white: '#c9cad3',
  brightBlack: '#6a6c79',
  brightRed: '#d2343c',
  brightGreen: '#1a8547',
  brightYellow: '#9c6500',
  brightBlue: '#336be0',
  brightMagenta: '#8d4ce0',
  brightCyan: '#0d7f8d',
  brightWhite: '#ffffff',
}

const DARK: ITheme = {
  black: '#2a2b32',
  cyan: '#62c9d4',
  white: '#d2d3db',
  brightBlack: '#8d8f9c',
  brightRed: '#ffa9ab',
  brightGreen: '#8be3ae',
  brightYellow: '#f5d188',
  brightBlue: '#aecbff',
  brightMagenta: '#d9bfff',
  brightCyan: '#92e0e8',
  brightWhite: '#ffffff',
}

export function codeFont(): string {
  return getComputedStyle(document.documentElement).getPropertyValue('--font-code')
}

/** In the scheme in force. */
export function terminalLook(): ITerminalOptions {
  return {
    fontFamily: codeFont(),
    fontSize: FONT_SIZE,
    lineHeight: 1.15,
    // Programs choose their colours for some other background.
    minimumContrastRatio: 4.5,
    theme: {
      ...(useScheme.getState() === 'dark' ? DARK : LIGHT),
      background: colourOf('--page'),
      foreground: colourOf('--text'),
      cursor: colourOf('--accent-text'),
      cursorAccent: colourOf('--page'),
      selectionBackground: `${colourOf('--accent')}55`,
      selectionForeground: colourOf('--text'),
      scrollbarSliderBackground: colourOf('--line-strong'),
      red: colourOf('--bad'),
      green: colourOf('--good'),
      yellow: colourOf('--warn'),
      blue: colourOf('--code-name'),
      magenta: colourOf('--code-keyword'),
    },
  }
}
