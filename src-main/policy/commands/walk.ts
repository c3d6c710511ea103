import {
  type AndOr,
  type For,
  type Function as Definition,
  parse,
  type ParsedScript,
  type Pipeline,
  type SyntaxNode,
} from 'unbash'
import { FORK_BOMB } from './catastrophes'
import { COMPUTED } from './computed'
import { inspectCondition } from './conditions'
import { touchesOf } from './files'
import { inspectRedirects } from './redirects'
import { inspectSimpleCommand } from './simple-command'
import {
  addPart,
  type Call,
  type Frame,
  spend,
  step,
  stream,
  type Survey,
  TooComplex,
  unclear,
  type World,
} from './survey'
import { multiplies, nestingOf } from './syntax'
import { assign, isOwnVariable, merged, sizeOf } from './variables'
import { Expansion } from './words'

/** Past these, a loop's variable counts as computed, and its body is inspected once. */
const MAX_TURNS = 50
const MAX_STEPS_FOR_TURNS = 1200
const MAX_DEPTH = 12
/** Each node compares the states that it leaves, which costs so much less than expanding as much text. */
const COMPARISON_SPEED = 20

/** Follows a script as the shell would, through every branch, without running anything. */
export class Walk {
  private readonly functions = new Map<string, Definition>()
  private readonly uncalled = new Set<Definition>()
  private readonly running = new Set<Definition>()
  private depth = 0

  constructor(private readonly survey: Survey) {}

  async script(code: string, world: World, frame: Frame): Promise<World[]> {
    if (++this.depth > MAX_DEPTH) throw new TooComplex()
    // The parser reads a substitution once for each that holds it.
    spend(this.survey, (code.length * nestingOf(code)) / 2)
    const worlds = await this.node(parse(code), [world], frame)
    // A trap or a child shell may still call them.
    for (const definition of this.depth === 1 ? this.uncalled : [])
      await this.body(definition, { ...world, args: undefined }, frame)
    this.depth--
    return worlds
  }

  expansion(world: World, frame: Frame): Expansion {
    return new Expansion(this.survey, world, frame, (script: ParsedScript, inner, within) =>
      this.node(script, [inner], within),
    )
  }

  /** A name may be a function on one branch and a program on another, so it is judged as both. */
  private async call(call: Call): Promise<World[]> {
    const definition = this.functions.get(call.words[0] ?? '')
    const inner = definition
      ? await this.body(definition, { ...call.world, args: call.words.slice(1) }, call)
      : []
    return merged(
      inner.map((world) => ({ ...world, args: call.world.args })),
      await this.survey.runCall(call),
    )
  }

  private async body(definition: Definition, world: World, frame: Frame): Promise<World[]> {
    if (this.running.has(definition)) return []
    this.uncalled.delete(definition)
    this.running.add(definition)
    const worlds = await this.node(definition.body, [world], frame)
    this.running.delete(definition)
    return worlds
  }

  private async node(node: SyntaxNode, worlds: World[], frame: Frame): Promise<World[]> {
    const { survey } = this
    await step(survey)
    spend(survey, sizeOf(worlds) / COMPARISON_SPEED)
    const each = async (visit: (expansion: Expansion) => Promise<World[] | void>): Promise<World[]> => {
      const results: World[][] = []
      for (const world of worlds) results.push((await visit(this.expansion(world, frame))) ?? [world])
      return merged(...results)
    }
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        if (node.type === 'Script' && node.errors?.[0]) {
          addPart(survey, frame, {
            text: survey.command,
            concerns: [unclear(`cannot be parsed (${node.errors[0].message})`)],
          })
        }
        for (const { command, background } of node.commands) {
          const after = await this.node(command, worlds, background ? uncertain(frame) : frame)
          if (!background) worlds = merged(after.map(({ failed: _, ...world }) => world))
        }
        return worlds
      case 'Command':
        return each((expansion) =>
          inspectSimpleCommand(survey, node, expansion, frame, (call) => this.call(call)),
        )
      case 'AndOr':
        return this.andOr(node, worlds, frame)
      case 'Pipeline':
        return this.pipeline(node, worlds, frame)
      case 'Redirected':
        return each(async (expansion) => {
          const input = await inspectRedirects(survey, node.redirects, expansion, frame)
          return this.node(node.command, [expansion.world], { ...uncertain(frame), input })
        })
      case 'BraceGroup':
        return this.node(node.body, worlds, frame)
      case 'Coproc':
      case 'Subshell':
        if (node.type === 'Coproc') addPart(survey, frame, { text: 'coproc' })
        await this.node(node.body, worlds, frame)
        return worlds
      case 'If': {
        const ends: World[][] = []
        for (const branch of [node, ...node.elif]) {
          worlds = await this.node(branch.clause, worlds, frame)
          ends.push(await this.node(branch.then, worlds, uncertain(frame)))
        }
        return merged(...ends, node.else ? await this.node(node.else, worlds, frame) : worlds)
      }
      case 'Case':
        await each(async (expansion) => {
          for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)])
            await expansion.text(word)
        })
        for (const { body } of node.items)
          worlds = merged(worlds, await this.node(body, worlds, uncertain(frame)))
        return worlds
      case 'For':
        return each((expansion) => this.forLoop(node, expansion, uncertain(frame)))
      case 'While':
        return this.loop([node.clause, node.body], worlds, frame)
      case 'ArithmeticFor':
        addPart(survey, frame, { text: 'for ((…))' })
        await each(async (expansion) => {
          for (const piece of [node.initialize, node.test, node.update])
            if (piece) await expansion.inside(piece)
        })
        return this.loop([node.body], worlds, frame)
      case 'ArithmeticCommand':
        return each((expansion) => expansion.arithmetic(node, `((${node.body}))`))
      case 'TestCommand':
        return each((expansion) => inspectCondition(survey, node, expansion, frame))
      case 'Function':
        this.functions.set(node.name.value, node)
        this.uncalled.add(node)
        addPart(survey, frame, {
          text: `${node.name.value}()`,
          concerns: multiplies(node.body, node.name.value) ? [FORK_BOMB] : [],
        })
        return worlds
      default:
        addPart(survey, frame, {
          text: survey.command,
          concerns: [unclear(`uses ${node.type.toLowerCase()}`)],
        })
        return 'body' in node && node.type === 'Select' ? this.loop([node.body], worlds, frame) : worlds
    }
  }

  private async andOr({ commands, operators }: AndOr, worlds: World[], frame: Frame): Promise<World[]> {
    let skipped: World[] = []
    for (const [index, command] of commands.entries()) {
      const entering =
        operators[index - 1] === '||' ? merged(skipped, worlds) : worlds.filter(({ failed }) => !failed)
      if (index > 0) skipped = merged(skipped, worlds)
      worlds = await this.node(
        command,
        entering.map(({ failed: _, ...world }) => world),
        index > 0 ? uncertain(frame) : frame,
      )
    }
    return merged(skipped, worlds)
  }

  private async pipeline({ commands }: Pipeline, worlds: World[], frame: Frame): Promise<World[]> {
    let { input } = frame
    for (const [index, command] of commands.entries()) {
      const output = index === commands.length - 1 ? frame.output : stream()
      const after = await this.node(command, worlds, { ...frame, input, output })
      if (commands.length === 1) return after.map(({ failed: _, ...world }) => world)
      input = output
    }
    return worlds
  }

  private async forLoop({ name, wordlist, body }: For, expansion: Expansion, frame: Frame): Promise<World[]> {
    const { survey } = this
    const values = wordlist ? [] : [...(expansion.world.args ?? [COMPUTED])]
    for (const word of wordlist ?? []) values.push(...(await expansion.fields(word)))
    if (!isOwnVariable(survey, name.value)) addPart(survey, frame, { text: `for ${name.value}` })
    let worlds = [expansion.world]
    const bound = (value: string): World[] => merged(worlds.map((world) => assign(world, name.value, value)))
    if (values.length > 0 && values.length <= MAX_TURNS && survey.steps < MAX_STEPS_FOR_TURNS) {
      for (const value of values) worlds = await this.node(body, bound(value), frame)
      return worlds
    }
    const touches = await touchesOf(survey, expansion.world.cwd, values, 'uses')
    addPart(survey, frame, { text: `for ${name.value}`, need: 'nothing', touches })
    return this.loop([body], bound(COMPUTED), frame)
  }

  /** The second turn sees what the first has changed. If that changes more, there is no telling how it ends. */
  private async loop(nodes: SyntaxNode[], worlds: World[], frame: Frame): Promise<World[]> {
    for (let turn = 0; turn < 2; turn++) {
      const before = JSON.stringify(worlds)
      let current = worlds
      for (const node of nodes) {
        current = await this.node(node, current, uncertain(frame))
        worlds = merged(worlds, current)
      }
      if (JSON.stringify(worlds) === before) return worlds
    }
    addPart(this.survey, frame, { text: 'while' })
    return worlds
  }
}

/** What a branch or loop prints is not known for sure. */
function uncertain(frame: Frame): Frame {
  frame.output.text += COMPUTED
  return frame
}
