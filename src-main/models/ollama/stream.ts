import { z } from 'zod'
import { NO_USAGE } from '@shared/messages'
import type { PlainResponse } from '../../network/plain'
import { readJson } from '../../parse-json'
import type { Draft } from '../draft'
import { faultOf } from '../fault'
import { TokenCount } from '../json'
import type { Connection } from '../model'
import type { Prompt } from '../provider'
import { readBody } from '../reply-body'
import { templateOf, ThinkTags } from '../think-tags'

const text = z.string().nullish()
const Call = z.object({
  id: text,
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
})
const Chunk = z.object({
  error: z.unknown().optional(),
  message: z.object({ content: text, thinking: text, tool_calls: z.array(Call).nullish() }).nullish(),
  done: z.boolean().nullish(),
  done_reason: text,
  prompt_eval_count: TokenCount.default(0),
  prompt_eval_cached_count: TokenCount.default(0),
  eval_count: TokenCount.default(0),
})

async function* linesOf(body: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = ''
  for await (const piece of body) {
    const lines = piece.split('\n')
    lines[0] = rest + lines[0]
    rest = lines.pop() ?? ''
    yield* lines
  }
  yield rest
}

export async function readStream(
  response: PlainResponse,
  draft: Draft,
  connection: Connection,
  { entries, thinking }: Prompt,
): Promise<void> {
  // Ollama leaves the tags in the content for a model that it does not know to think.
  const tags = new ThinkTags(draft, templateOf(entries, thinking), thinking)
  for await (const line of readBody(response, draft, linesOf)) {
    if (line.trim() === '') continue
    const { error, message, done, done_reason, ...counts } = Chunk.parse(readJson(line))
    if (error) throw faultOf(line, connection)
    if (message?.thinking) tags.disarm('thinking')
    draft.write('thinking', message?.thinking ?? '')
    tags.push(message?.content ?? '')
    for (const { id, function: written } of message?.tool_calls ?? []) {
      const json =
        typeof written.arguments === 'string' ? written.arguments : JSON.stringify(written.arguments ?? {})
      draft.extendCall(draft.beginCall(id ?? '', written.name), json)
    }
    if (done) {
      draft.usage = {
        ...NO_USAGE,
        input_tokens: counts.prompt_eval_count,
        output_tokens: counts.eval_count,
        cache_read_tokens: counts.prompt_eval_cached_count,
      }
      draft.stop = done_reason === 'length' ? 'length' : 'end'
      break
    }
  }
  tags.finish(draft.stop === 'end')
}
