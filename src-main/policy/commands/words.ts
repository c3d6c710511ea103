import { dirname, join } from 'node:path'
import type { ParameterExpansionPart, ParsedScript, SyntaxNode, Word, WordPart } from 'unbash'
import { COMPUTED, DOWNLOADED, INHERITED, isComputed, UNSET } from './computed'
import { touchesOf } from './files'
import { EMPTY, escaped, expandBraces, expandGlob, isGlob, splitFields, unescaped } from './patterns'
import {
  addPart,
  type Frame,
  homeOf,
  spend,
  stream,
  type Survey,
  TooComplex,
  unclear,
  type World,
} from './survey'
import { childrenOf } from './syntax'
import { HARMLESS_VARIABLE } from './variables'

const MAX_WORD = 200_000
const MAX_NAME = 1000
/** A search of the command costs so much less than an expansion of the same length. */
const SEARCH_SPEED = 20

/** Expands the words of one command, and inspects the commands inside them. */
export class Expansion {
  /** The patterns that were expanded. */
  readonly globs: string[] = []
  /** False once a variable or a command's output was used. */
  plain = true

  constructor(
    private readonly survey: Survey,
    public world: World,
    private readonly frame: Frame,
    private readonly walk: (script: ParsedScript, world: World, frame: Frame) => Promise<unknown>,
  ) {}

  async fields(word: Word): Promise<string[]> {
    const fields: string[] = []
    for (const field of expandBraces(this.survey, await this.pattern(word)).flatMap(splitFields)) {
      const pattern = this.withHome(field)
      if (isGlob(pattern)) this.globs.push(unescaped(pattern))
      fields.push(...(await expandGlob(this.survey, this.world, pattern)))
    }
    return fields
  }

  /** As in an assignment: not split, and not matched against files. */
  async text(word: Word): Promise<string> {
    return unescaped(this.withHome(await this.pattern(word)))
  }

  async quotedText(parts: readonly WordPart[]): Promise<string> {
    return unescaped(await this.joined(parts, true))
  }

  /** Arithmetic runs commands that hide in a variable's value, so it is harmless only on plain numbers. */
  async arithmetic(node: SyntaxNode, source: string): Promise<void> {
    await this.inside(node)
    if (!/[a-z_`]|.\$/i.test(source)) return
    const concerns = /'.*(\$\(|`)/s.test(source.slice(0, 2000))
      ? [unclear('hides a command in arithmetic')]
      : []
    addPart(this.survey, this.frame, { text: source, concerns })
  }

  /** For a node whose value does not matter. Resolves to the text of its words. */
  async inside(node: SyntaxNode): Promise<string> {
    let text = ''
    for (const child of childrenOf(node)) {
      if (child.type === 'Word') text += await this.text(child)
      else if (child.type === 'Script') text += await this.output(child)
      else text += await this.inside(child)
    }
    return text
  }

  private async pattern({ parts, text }: Word): Promise<string> {
    return parts ? this.joined(parts, false) : text.replaceAll('\\\n', '')
  }

  private async joined(parts: readonly WordPart[], inQuotes: boolean): Promise<string> {
    let pattern = ''
    for (const part of parts) {
      pattern += await this.piece(part, inQuotes)
      if (pattern.length > MAX_WORD) throw new TooComplex()
    }
    return pattern
  }

  private async piece(part: WordPart, inQuotes: boolean): Promise<string> {
    const value = (text: string): string => {
      this.plain = false
      spend(this.survey, text.length)
      return inQuotes ? escaped(text) : text.replace(/[\\{},~]/g, '\\$&')
    }
    switch (part.type) {
      case 'Literal':
        return inQuotes ? escaped(part.value) : part.text.replaceAll('\\\n', '')
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return EMPTY + escaped(part.value.split('\0')[0] ?? '')
      case 'DoubleQuoted':
      case 'LocaleString':
        if (!/^"\$(@|\{@\})"$/.test(part.text)) return EMPTY + (await this.joined(part.parts, true))
        this.plain = false
        spend(this.survey, this.variable('@').length)
        return this.world.args?.map((arg) => EMPTY + escaped(arg)).join(' ') ?? COMPUTED
      case 'Glob':
        return part.parts ? `[${await this.joined(part.parts, false)}]` : part.text
      case 'BraceExpansion':
        return part.parts ? `{${await this.joined(part.parts, false)}}` : part.text.replaceAll('\\\n', '')
      case 'SimpleExpansion':
        return value(this.variable(part.text.slice(1).replaceAll('\\\n', '')))
      case 'ParameterExpansion':
        return value(await this.parameter(part))
      case 'CommandExpansion':
        return value((await this.output(part.script)).replace(/(?<!\n)\n+$/, ''))
      case 'ProcessSubstitution': {
        const fed =
          part.operator === '>'
            ? stream(this.frame.input.text + this.frame.output.text + COMPUTED)
            : undefined
        return value((await this.output(part.script, fed)).includes(DOWNLOADED) ? DOWNLOADED : '/dev/fd/63')
      }
      case 'ArithmeticExpansion':
        await this.arithmetic(part, part.text)
        return value(COMPUTED)
      case 'ExtendedGlob':
        await this.inside(part)
        return `*${value('')}`
    }
  }

  private async output(script: ParsedScript | undefined, input = this.frame.input): Promise<string> {
    if (!script) throw new TooComplex()
    const output = stream()
    await this.walk(script, this.world, { ...this.frame, input, output })
    if (isComputed(output.text)) {
      const touches = await touchesOf(this.survey, this.world.cwd, output.names, 'uses', { indirect: true })
      if (touches.length > 0) addPart(this.survey, this.frame, { text: '$(…)', need: 'nothing', touches })
      this.globs.push(...output.globs)
    }
    return output.text
  }

  private async parameter(part: ParameterExpansionPart): Promise<string> {
    const { parameter, prefix, index, operation, text } = part
    const known = this.variable(parameter)
    const evaluates = prefix === '!' || (index && !/^(\d+|[@*])$/.test(index.text))
    if (
      evaluates ||
      ['Slice', 'Transform', 'Unknown'].includes(operation?.type ?? '') ||
      !/^(\w+|[@*#?$!-])$/.test(parameter)
    ) {
      await this.arithmetic(part, text)
      return known.includes(DOWNLOADED) ? DOWNLOADED : INHERITED
    }
    const operand = await this.inside(part)
    if (!prefix && !index) {
      if (
        !operation ||
        (operation.type === 'Remove' &&
          operand === '/' &&
          !known.includes('/', known.length - 1) &&
          operation.operator === '%')
      )
        return known
      if (operation.type === 'Default' && operation.operator.includes('='))
        addPart(this.survey, this.frame, { text })
      if (operation.type === 'Default' && !operation.operator.includes('+')) {
        if (known === UNSET && !operation.operator.includes('?')) return operand
        if (known !== '' && known !== UNSET) return known
      }
    }
    return COMPUTED + [DOWNLOADED, INHERITED].filter((mark) => (known + operand).includes(mark)).join('')
  }

  private variable(name: string): string {
    const { variables, args, cwd } = this.world
    const { environment, command } = this.survey
    if (Object.hasOwn(variables, name)) return variables[name] ?? ''
    if (name === 'HOME') return homeOf(this.world)
    if (name === 'PWD') return cwd
    if (/^[1-9]\d*$/.test(name)) return args ? (args[Number(name) - 1] ?? '') : COMPUTED
    if (name === '@' || name === '*') return args?.join(' ') ?? COMPUTED
    if (
      !/^[a-z]\w*$/i.test(name) ||
      /^(BASH.*|PATH|SHELL|S?RANDOM|E?UID|PPID|SECONDS|LINENO|OLDPWD|REPLY|OPTARG|HOSTNAME|OSTYPE)$/.test(
        name,
      )
    )
      return COMPUTED
    const inherited = environment[name]
    if (inherited !== undefined) {
      if (/^(USER|LOGNAME|USERPROFILE|TMPDIR|LOOM_HOME|XDG_\w+_HOME)$/.test(name)) return inherited
      return HARMLESS_VARIABLE.test(name) ? COMPUTED : INHERITED
    }
    if (name.length > MAX_NAME) throw new TooComplex()
    spend(this.survey, command.length / SEARCH_SPEED)
    const mayBeSet = new RegExp(`(?<![$\\w]|\\$\\{)${name}\\b|\\{${name}:?=|(^|[\\s;&(])(source|eval|\\.)\\s`)
    return mayBeSet.test(command) ? INHERITED : UNSET
  }

  private withHome(pattern: string): string {
    return pattern.replace(/^(\w+=)?~([\w.+-]*)(?=\/|$)/, (_, assigned: string | undefined, user: string) => {
      const home = homeOf(this.world)
      const folders: Record<string, string> = {
        '': home,
        '+': this.world.cwd,
        '-': this.variable('OLDPWD'),
        root: '/root',
      }
      return (
        (assigned ?? '') +
        escaped(Object.hasOwn(folders, user) ? (folders[user] ?? '') : join(dirname(home), user))
      )
    })
  }
}
