import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'

type Colour = number[]

const CSS = readFileSync(new URL('tokens.css', import.meta.url), 'utf8')
const SURFACES = ['page', 'side', 'raised', 'sunken']
const WASHES = ['hover', 'selected', 'accent-wash', 'good-wash', 'bad-wash', 'warn-wash']
const TEXTS = ['text', 'text-soft', 'text-faint', 'accent-text', 'good', 'bad', 'warn']
const CODE = ['code-keyword', 'code-string', 'code-number', 'code-name']

describe.each(['light', 'dark'])('in the %s theme', (scheme) => {
  function token(name: string): Colour {
    const hexes = new RegExp(`--${name}: (.*);`).exec(CSS)![1]!.match(/#\w+/g)!
    const bytes = hexes.at(scheme === 'light' ? 0 : -1)!.match(/\w\w/g)!
    return bytes.map((byte) => parseInt(byte, 16) / 255)
  }

  /** Each background is a list of layers, the lowest first. */
  function below(least: number, colours: string[], backgrounds: string[][]): string[] {
    return colours.flatMap((colour) =>
      backgrounds.flatMap((layers) => {
        const ratio = contrast(token(colour), layers.map(token).reduce(paint))
        return ratio < least ? `${colour} on ${layers.join(' + ')}: ${ratio.toFixed(2)}` : []
      }),
    )
  }

  const on = (...washes: string[][]) =>
    SURFACES.flatMap((surface) => washes.map((wash) => [surface, ...wash]))

  test('text can be read on every surface, also hovered, selected or washed', () => {
    expect(below(4.5, [...TEXTS, ...CODE], on([], ...WASHES.map((wash) => [wash])))).toEqual([])
  })

  test('a badge or a quiet button can be read on a selected row and on a wash', () => {
    expect(below(4.5, ['text-soft'], on(...WASHES.map((wash) => [wash, 'selected'])))).toEqual([])
    for (const tone of ['good', 'bad', 'warn'])
      expect(below(4.5, [tone], on(['selected', `${tone}-wash`]))).toEqual([])
  })

  test('a primary button and a marked match can be read', () => {
    expect(below(4.5, ['on-accent'], [['accent'], ['accent', 'hover']])).toEqual([])
    expect(below(4.5, ['text'], on(['mark']))).toEqual([])
  })
})

function paint(under: Colour, over: Colour): Colour {
  const alpha = over[3] ?? 1
  return under.map((channel, index) => channel * (1 - alpha) + over[index]! * alpha)
}

function contrast(a: Colour, b: Colour): number {
  const [dark, light] = [luminance(a), luminance(b)].toSorted((x, y) => x - y)
  return (light! + 0.05) / (dark! + 0.05)
}

function luminance(colour: Colour): number {
  const [r, g, b] = colour.map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4))
  return 0.2126 * r! + 0.7152 * g! + 0.0722 * b!
}
