import { homedir } from 'node:os'
import { RUNS_DOWNLOAD } from './catastrophes'
import { COMPUTED } from './computed'
import { tableOf } from './options'
import { escaped, expandGlob, isGlob } from './patterns'
import { inspectRedirect } from './redirects'
import { addPart, type Frame, stream, type Survey, unclear, type World } from './survey'

/** Each is judged as the POSIX program that does the same. */
const ALIKE = tableOf({
  'get-childitem gci dir ls test-path': 'ls',
  'get-content gc type cat': 'cat',
  'get-location pwd': 'pwd',
  'write-output write-host echo': 'echo',
  'set-location sl chdir cd': 'cd',
  'remove-item ri del erase rd rmdir rm': 'rm',
  'copy-item cpi copy cp': 'cp',
  'move-item mi move mv rename-item ren': 'mv',
  'set-content add-content out-file new-item ni clear-content': 'tee',
})

const TOKEN = /'[^']*'|"[^"]*"|&&|\|\||\d?>>?(?:&\d)?|[;|\n\r(){}]|[ \t,]+|[^'";|\n\r(){}> \t,&]+|./gs
const PLAIN = /^[\w \t\r\n.\\/*'";|=-]*$/
const UNREADABLE =
  /[`\u2018-\u201e]|@['"]|\$\(|<#|--%|(^|[\s;|({])[&.]\s*[$(]|\b(iex|invoke-expression|start-process|cmd|powershell|pwsh)\b/i
const FETCHES = /\b(iwr|irm|curl|wget|invoke-webrequest|invoke-restmethod|downloadstring)\b/i

/** There is no grammar here: words are split simply, and anything beyond the plainest is never read-only. */
export async function inspectPowerShell(survey: Survey, start: World, frame: Frame): Promise<void> {
  const { command } = survey
  if (FETCHES.test(command) && /\b(iex|invoke-expression|scriptblock)\b/i.test(command)) {
    addPart(survey, frame, { text: command, concerns: [RUNS_DOWNLOAD] })
  }
  const tokens = command.match(TOKEN) ?? []
  if (UNREADABLE.test(command) || tokens.some((token) => token === '"' || token === "'")) {
    addPart(survey, frame, {
      text: command,
      concerns: [unclear('uses PowerShell syntax that Loom does not follow')],
    })
  }
  if (/[(){}$#]/.test(command)) addPart(survey, frame, { text: command })

  let world = start
  let input = stream()
  let statement: string[] = []
  for (const token of [...tokens, ';']) {
    if (!/^(&&|\|\||[;|\n\r(){}])$/.test(token)) {
      statement.push(token)
      continue
    }
    const output = stream()
    world = await inspectStatement(survey, statement, world, { ...frame, input, output })
    input = token === '|' ? output : stream()
    statement = []
  }
}

async function inspectStatement(
  survey: Survey,
  tokens: string[],
  world: World,
  frame: Frame,
): Promise<World> {
  const given = tokens
    .map((token) =>
      /^[ \t,]+$|^&$/.test(token) ? '\0' : /^\d?>/.test(token) ? `\0${token}\0` : valueOf(token),
    )
    .join('')
    .split('\0')
    .filter(Boolean)
  const words: string[] = []
  const globs: string[] = []
  for (const [at, word] of given.entries()) {
    if (/^\d?>>?$/.test(given[at - 1] ?? ''))
      await inspectRedirect(survey, frame, world.cwd, `> ${word}`, [word])
    else if (!/^\d?>/.test(word)) {
      const pattern = word.split('*').map(escaped).join('*')
      if (isGlob(pattern)) globs.push(word)
      words.push(...(await expandGlob(survey, { ...world, dotglob: true }, pattern)))
    }
  }
  const [name, ...args] = words
  if (name === undefined) return world
  const text = tokens.join('').trim()
  const alike = ALIKE.get(name.toLowerCase())
  const flags = args.flatMap((arg) =>
    /^(-r(e|ec|ecurse)?|\/s)$/i.test(arg) ? ['-R'] : /^(-|\/[a-z]$)/i.test(arg) ? [] : [arg],
  )
  const isKnown = alike
    ? !args.some((arg) => arg.startsWith('-') && !/^-(force|recurse|name|path|raw)$/i.test(arg))
    : /^(git|rg)$/.test(name)
  const altered = !isKnown || !PLAIN.test(text) || (alike === 'cat' && frame.input.text !== '')
  const first = survey.parts.length
  const [after = world] = await survey.runCall({
    ...frame,
    words: alike ? [alike, ...flags] : words,
    text,
    plain: !text.includes('$'),
    world,
    globs,
    altered,
  })
  survey.parts[first]?.spellings.push([name.toLowerCase(), ...args], words)
  return after
}

function valueOf(token: string): string {
  const text = /^['"]./s.test(token) ? token.slice(1, -1) : token
  const home = homedir().replaceAll('\\', '/')
  const filled = token.startsWith("'")
    ? text
    : text
        .replace(/\$(home|env:userprofile)\b/gi, () => home)
        .replace(/\$env:systemdrive\b/gi, 'C:')
        .replace(/\$env:(systemroot|windir)\b/gi, 'C:/Windows')
        .replace(/\$null\b/gi, '/dev/null')
        .replace(/\$[\w:]+/g, COMPUTED)
  return filled.replaceAll('\\', '/').replace(/^~(?=\/|$)/, () => home)
}
