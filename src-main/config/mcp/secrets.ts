import { LoomError } from '../../errors'
import { looksSecret } from '../../known-keys'
import type { Address, Program, WrittenServer } from './server'
import { holdsSecret } from './variables'

const MASK = '••••••'

const PASSWORD = /(:\/\/[^\s/:@]*:)([^\s/@]+)(?=@)/g
/** `--api-key=…`, `TOKEN=…`, `?key=…`, `Authorization: Bearer …` and `"apiKey":"…"`. */
const NAMED = /(?<![\w-])([\w-]+)(?:=|"?: ?"?(?:(?:Bearer|Basic|Token) )?)/gi

type Change = (name: string, secret: string) => string

/** The server as it may be shown. READMEs put keys into arguments and addresses too. */
export function masked(server: WrittenServer): WrittenServer {
  const { reach } = server
  return reach.type === 'broken' ? server : { ...server, reach: withSecrets(reach, () => MASK) }
}

/** Puts the secrets of `old` back where a form still has their masks. */
export function unmasked<Reach extends Program | Address>(reach: Reach, old?: Program | Address): Reach {
  const saved = new Map<string, string[]>()
  if (old)
    withSecrets(old, (name, secret) => {
      saved.set(name, [...(saved.get(name) ?? []), secret])
      return secret
    })
  const whole = withSecrets(reach, (name, secret) => {
    const before = saved.get(name)?.shift()
    return secret === MASK ? (before ?? MASK) : secret
  })
  if (!(whole.type === 'stdio' ? whole.words.join() : whole.url).includes(MASK)) return whole
  throw new LoomError('invalid_input', `${MASK} stands for no secret that is saved for this. Enter it again.`)
}

function withSecrets<Reach extends Program | Address>(reach: Reach, change: Change): Reach {
  if (reach.type !== 'stdio') return { ...reach, url: inText(reach.url, change) }
  const words = reach.words.map((word, at) => {
    const option = reach.words[at - 1] ?? ''
    const isValue = /^-[\w-]+$/.test(option) && !/^[-@]/.test(word) && isSecret(option, word)
    return isValue ? change(option, word) : inText(word, change)
  })
  // A line with a secret in it is no program's path.
  return words.every((word, at) => word === reach.words[at]) ? reach : { ...reach, words, whole: undefined }
}

function inText(written: string, change: Change): string {
  const text = written.replace(PASSWORD, (all, lead: string, password: string) =>
    all.includes('{') ? all : lead + change('password', password),
  )
  let [result, end] = ['', 0]
  for (const { 0: lead, 1: name = '', index } of text.matchAll(NAMED)) {
    if (index < end || !holdsSecret(name, '')) continue
    const [value = ''] = /^[^\s&;,"]*/.exec(text.slice(index + lead.length)) ?? []
    result += text.slice(end, index) + lead + (isSecret(name, value) ? change(name, value) : value)
    end = index + lead.length + value.length
  }
  return result + text.slice(end)
}

/** A variable only names a secret, and an address has its own looked for. */
function isSecret(name: string, value: string): boolean {
  return (value === MASK || looksSecret(value)) && !/[{}]|:\/\//.test(value) && holdsSecret(name, value)
}
