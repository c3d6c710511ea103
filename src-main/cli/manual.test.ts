import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import type { Command } from 'commander'
import { marked, type Token } from 'marked'
import { expect, it } from 'vitest'
import { program } from './program'

const ROOT = resolve(import.meta.dirname, '../..')
const DOCS = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'))
const PAGES = [join(ROOT, 'README.md'), ...DOCS.map((name) => join(ROOT, 'docs', name))]

function tokensOf(page: string): Token[] {
  const all: Token[] = []
  void marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void all.push(token))
  return all
}

const TOKENS = new Map(PAGES.map((page) => [page, tokensOf(page)]))

function inEachPage(find: (token: Token, page: string) => string[]): string[] {
  return [...TOKENS].flatMap(([page, tokens]) =>
    tokens.flatMap((token) => find(token, page)).map((found) => `${relative(ROOT, page)}: ${found}`),
  )
}

const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-')

function linkOf(token: Token, page: string): { file: string; anchor?: string } | undefined {
  if ((token.type !== 'link' && token.type !== 'image') || /^https?:/.test(token.href)) return undefined
  const [path, anchor] = token.href.split('#')
  return { file: path ? resolve(dirname(page), path) : page, anchor }
}

it('has no link that leads nowhere', () => {
  const broken = inEachPage((token, page) => {
    const { file, anchor } = linkOf(token, page) ?? { file: page }
    const headings = TOKENS.get(file)?.flatMap((each) => (each.type === 'heading' ? anchorOf(each.text) : []))
    return existsSync(file) && (!anchor || headings?.includes(anchor)) ? [] : [token.raw]
  })
  expect(broken).toEqual([])
})

it('lists every page in its index', () => {
  const index = join(ROOT, 'docs/README.md')
  const listed = TOKENS.get(index)?.map((token) => linkOf(token, index)?.file)
  expect(PAGES.slice(1).filter((page) => page !== index && !listed?.includes(page))).toEqual([])
})

/** The words of a command line that the program would not know. Capitals stand for the reader's own. */
function unknownIn(line: string): string[] {
  const words = line
    .replace(/"[^"]*"|'[^']*'/g, 'TEXT')
    .replace(/\[([a-z]+)\]/g, 'TEXT')
    .split(/[\s[\]]+/)
  let command: Command = program
  const unknown: string[] = []
  for (const [index, word] of words.entries()) {
    const below = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word))
    const isFlag = /^--?[a-z]/.test(word) && word !== '--help'
    if (word === '--' || word === '#') break
    if (below) command = below
    else if (isFlag && !command.options.some(({ long, short }) => word === long || word === short))
      unknown.push(word)
    else if (
      /^[a-z-]+$/.test(word) &&
      !isFlag &&
      command.commands.length > 0 &&
      words[index - 1]?.[0] !== '-'
    )
      unknown.push(word)
  }
  return unknown
}

it('knows a wrong command or flag when it sees one', () => {
  expect(['undo ID --turn 1', 'undo ID --trun 1', 'sessions purge'].map(unknownIn)).toEqual([
    [],
    ['--trun'],
    ['purge'],
  ])
})

it('names only commands, flags and scripts that exist', () => {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  const wrong = inEachPage((token) => {
    if (token.type !== 'codespan' && !(token.type === 'code' && token.lang === 'sh')) return []
    const text: string = token.text
    const commands = [...text.matchAll(/^(?:loom|node out\/main\/cli\.js) ([^\n|&]+)/gm)]
    const runs = [...text.matchAll(/\bnpm run ([a-z:]+)/g)]
    return [
      ...commands.filter(([, line = '']) => unknownIn(line).length > 0),
      ...runs.filter(([, name = '']) => !(name in scripts)),
    ].map(([whole]) => whole)
  })
  expect(wrong).toEqual([])
})
