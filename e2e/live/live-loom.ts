import { randomInt } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import { addUsage, callsOf, NO_USAGE, type Reply } from '@shared/messages'
import type { ModelConfig } from '@shared/settings'
import { serveLoom } from '../../eval/served-loom'
import { followTurn, type Turn } from '../../eval/turn'
import { tempFolder } from '../../src-main/testing/temp'

export const CONTEXT = 8192
const BOUNDS = { steps: 3, seconds: 600 }
const WORDS = ['walnut', 'lantern', 'harbour', 'violet', 'saddle', 'copper', 'meadow', 'pepper']

/** One for each attempt. FILE becomes the whole path, since a small model makes up a folder for a bare name. */
const REQUESTS = [
  'Use the read_file tool to read FILE, then tell me the word in it.',
  'Call read_file with the path FILE. What word does the file hold?',
  'Reply with a <tool_call> for read_file with the path "FILE". When you have its result, say the word in it.',
]

export type LiveLoom = Awaited<ReturnType<typeof startLoom>>

/** The built Loom, with one model named `live`. It may only read. */
export async function startLoom(model: ModelConfig, home = tempFolder()) {
  const models = { live: { ...model, max_output_tokens: 200 } }
  const permissions = { mode: 'read-only', deny: ['web_fetch', 'web_search'] }
  writeFileSync(join(home, 'config.yaml'), stringify({ models, permissions }))
  const workspace = tempFolder()
  const served = await serveLoom(home)
  onTestFinished(() => served.close())
  return {
    ...served,
    workspace,
    facts: () => served.call('models.facts', { name: 'live' }),
    async session() {
      const { id: session_id } = await served.call('sessions.create', { workspace })
      async function follow(begin: () => Promise<unknown>): Promise<Turn> {
        const turn = await followTurn(served, session_id, BOUNDS, begin)
        expect(turn.error?.message).toBeUndefined()
        return turn
      }
      return {
        say: (text: string) => follow(() => served.call('sessions.send', { session_id, text })),
        compact: () => follow(() => served.call('sessions.compact', { session_id })),
        stored: async () => (await served.call('sessions.get', { session_id })).session,
      }
    },
  }
}

/**
 * Has the model read a word that it cannot guess, and say it. Gives the reply with the call, and the one after it.
 * A model that goes astray gets another attempt. An error does not.
 */
export async function readAWord(loom: LiveLoom): Promise<[Reply, Reply]> {
  const file = join(loom.workspace, 'word.txt')
  for (const [at, request] of REQUESTS.entries()) {
    const word = `${WORDS[randomInt(WORDS.length)]}${randomInt(100, 1000)}`
    writeFileSync(file, `The word is ${word}.\n`)
    const session = await loom.session()
    const { text, messages } = await session.say(request.replace('FILE', () => file))
    const attempt = `Attempt ${at + 1} of ${REQUESTS.length}`
    if (!text.includes(word)) {
      console.log(
        `${attempt} went astray: ${JSON.stringify(messages, ['role', 'parts', 'name', 'arguments', 'text'])}`,
      )
      continue
    }
    const replies = messages.filter((message) => message.role === 'assistant')
    console.log(`${attempt} found the word: ${JSON.stringify(replies.map(({ usage }) => usage))}`)

    expect(callsOf(replies[0]!)[0]?.arguments).toContain('word.txt')
    expect(messages).toContainEqual(
      expect.objectContaining({ role: 'tool', outcome: 'ok', text: expect.stringContaining(word) }),
    )
    for (const { usage } of replies) {
      expect(usage.input_tokens).toBeGreaterThan(300)
      expect(usage.output_tokens).toBeGreaterThan(0)
    }
    expect(await session.stored()).toMatchObject({
      usage: replies.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
      context: { window: CONTEXT },
    })
    return [replies[0]!, replies[1]!]
  }
  throw new Error('No attempt found the word. Each is printed above.')
}

/** A few tokens may differ where the first prompt opened the reply. */
export function expectCacheReused([first, second]: [Reply, Reply]): void {
  expect(second.usage.cache_read_tokens).toBeGreaterThan(first.usage.input_tokens - 10)
}
