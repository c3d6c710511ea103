import { refusal } from '../../refusal'
import { quoted } from '../sheet/words'

const MAX_LENGTH = 8192

/** Functions from after 2007 are stored with a prefix. Without it, Excel shows #NAME?. */
const NEWER = new Set(
  (
    'CEILING.MATH CHOOSECOLS CHOOSEROWS CONCAT COVARIANCE.P COVARIANCE.S DAYS DROP FLOOR.MATH FORECAST.LINEAR ' +
    'FORMULATEXT HSTACK IFNA IFS ISFORMULA ISOWEEKNUM MAXIFS MINIFS MODE.SNGL NORM.DIST NORM.INV NORM.S.DIST ' +
    'NORM.S.INV NUMBERVALUE PERCENTILE.EXC PERCENTILE.INC QUARTILE.EXC QUARTILE.INC RANDARRAY RANK.AVG RANK.EQ ' +
    'SEQUENCE SORTBY STDEV.P STDEV.S SWITCH TAKE TEXTAFTER TEXTBEFORE TEXTJOIN TEXTSPLIT TOCOL TOROW UNICHAR ' +
    'UNICODE UNIQUE VAR.P VAR.S VSTACK XLOOKUP XMATCH XOR'
  ).split(' '),
)
const LITERALS = /"(?:[^"]|"")*"|'(?:[^']|'')*'!|\{[^{}]*\}/g

/** The formula as a workbook stores it. Slips that would make Excel call the whole file damaged are refused. */
export function storedFormula(given: string): string {
  const formula = given.trim().replace(/^=/, '')
  const problem = problemOf(formula)
  if (problem) throw refusal(`The formula ${quoted(given)} ${problem}.`)
  return formula.replace(/"(?:[^"]|"")*"|'(?:[^']|'')*'|([\w.]+)\(/g, (token, name: string | undefined) => {
    const upper = name?.toUpperCase() ?? ''
    if (upper === 'FILTER' || upper === 'SORT') return `_xlfn._xlws.${upper}(`
    return NEWER.has(upper) ? `_xlfn.${upper}(` : token
  })
}

function problemOf(formula: string): string | undefined {
  if (formula.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`
  const code = formula.replace(LITERALS, '0')
  if (code.includes('[@'))
    return 'uses [@Column], which a file cannot hold. Write Table[[#This Row],[Column]]'
  if (/(?<![\w.])(LET|LAMBDA)\(/i.test(code))
    return 'uses LET or LAMBDA, which Loom cannot store. Write it without them'
  const bare = code.replace(/\[[^[\]]*\]/g, '0').replace(/\[[^[\]]*\]/g, '0')
  if (bare.includes(';')) return 'has a semicolon. Use English function names, with commas between arguments'
  let depth = 0
  for (const character of bare) {
    if (character === '(') depth++
    else if (character === ')' && --depth < 0) break
  }
  if (depth !== 0 || /["'[\]{}]/.test(bare)) return 'has a bracket or quote without its partner'
  return /^\s*$|^[*/^&=<>]|[-+*/^&=<>,]\s*$/.test(bare) ? 'is not complete' : undefined
}
