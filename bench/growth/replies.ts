import { join } from 'node:path'
import { type Format, FORMATS, type Step, type Traits } from '../../e2e/model-server'
import { calling, demandIn, Loom } from './loom'
import { startModel } from './model'
import { type Costs, printGrowth } from './table'
import { Words } from './words'

const USUAL_CHARS = 20_000
const WARM_UP_CHARS = 10_000

interface Reply {
  what: string
  format: Format
  traits?: Partial<Traits>
  /** Each ends in a write of `path`, so that a request follows. */
  step(text: string, path: string): Step
}

const write = (path: string, content = ''): Step => calling('write_file', { path, content })
const asJson = (path: string, content = ''): string =>
  `<tool_call>\n${JSON.stringify({ name: 'write_file', arguments: { path, content } })}\n</tool_call>`
const asTags = (path: string, content: string): string =>
  `<function=write_file>\n<parameter=path>\n${path}\n</parameter>\n<parameter=content>\n${content}\n</parameter>\n</function>`
const asOneLine = (text: string): string => text.replaceAll('.\n', '</p><p>')
const thinking = (text: string, path: string): Step => ({ thinking: text, ...write(path) })
const asText = (what: string, reply: (text: string, path: string) => string): Reply => ({
  what: `calls as text: ${what}`,
  format: 'chat',
  traits: { tools: false },
  step: (text, path) => ({ text: reply(text, path) }),
})

const REPLIES: Reply[] = [
  ...FORMATS.flatMap((format): Reply[] => [
    { what: `${format}: text`, format, step: (text, path) => ({ text, ...write(path) }) },
    { what: `${format}: thinking`, format, step: thinking },
    { what: `${format}: arguments`, format, step: (text, path) => write(path, text) },
  ]),
  { what: 'chat: thinking in tags', format: 'chat', traits: { chatThinking: 'tags' }, step: thinking },
  { what: 'chat: signed thinking', format: 'chat', traits: { chatOpaque: true }, step: thinking },
  asText('text', (text, path) => `${text}\n${asJson(path)}`),
  asText('one line of HTML', (text, path) => `${asOneLine(text)}\n${asJson(path)}`),
  asText('arguments in JSON', (text, path) => asJson(path, text)),
  asText('arguments in tags', (text, path) => asTags(path, text)),
]

async function measure(folder: string, chars: number): Promise<Costs> {
  const costs: Costs = new Map()
  const text = new Words().prose(chars)
  for (const reply of REPLIES) {
    const own = join(folder, `${chars}-${costs.size}`)
    const place = { home: join(own, 'home'), workspace: join(own, 'workspace') }
    const loom = await Loom.cowork(place, await startModel(reply.format, reply.traits))
    await loom.stepWith(reply.step(text.slice(0, WARM_UP_CHARS), 'first.txt'))()
    costs.set(reply.what, await loom.costOf(loom.stepWith(reply.step(text, 'second.txt'))))
    demandIn(loom.heard, 'Created second.txt')
    await loom.close()
  }
  return costs
}

export async function measureReplies(folder: string): Promise<void> {
  printGrowth(
    'A reply of 20,000 → 200,000 characters, streamed five at a time, and the write that follows',
    await measure(folder, USUAL_CHARS),
    await measure(folder, 10 * USUAL_CHARS),
  )
}
