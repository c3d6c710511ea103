import { basename, extname } from 'node:path'
import type { Language } from '../language'
import { GO } from './go'
import { C_SHARP, JAVA } from './java'
import { JAVASCRIPT } from './javascript'
import { OTHERS } from './others'
import { PYTHON } from './python'
import { RUST } from './rust'

export const LANGUAGES: readonly Language[] = [...JAVASCRIPT, PYTHON, GO, RUST, JAVA, C_SHARP, ...OTHERS]

/** By the file's name, and else by its #! line. */
export function languageOf(path: string, text: string): Language | undefined {
  const name = basename(path).toLowerCase()
  const shebang = /^#!.{0,200}/.exec(text)?.[0] ?? ''
  return (
    LANGUAGES.find(({ files }) => files.includes(extname(name) || name)) ??
    LANGUAGES.find(({ interpreter }) => interpreter?.test(shebang))
  )
}
