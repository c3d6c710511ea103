import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CallPreviews } from './call-previews'
import { Draft } from './draft'
import type { Entry } from './history'
import { templateOf, ThinkTags } from './think-tags'
import type { Template } from './think-tags'

function read(pieces: string[], template: Template, complete = true) {
  const options = { signal: new AbortController().signal, onEvent: () => undefined }
  const draft = new Draft(options, new CallPreviews(options))
  const tags = new ThinkTags(draft, template)
  for (const piece of pieces) tags.push(piece)
  tags.finish(complete)
  const words = (type: 'thinking' | 'text') =>
    draft.parts.map((part) => (part.type === type ? part.text : '')).join('')
  return [words('thinking'), words('text')]
}

const FENCED = 'Like this:\n```\n</think>\n```'

test.each<[string, Template, string, string]>([
  ['<think>\na < b\n</think>\n\n  indented', 'unknown', 'a < b', '  indented'],
  ['\n<think>\n\n</think>\n\nYes', 'unknown', '', 'Yes'],
  ['<think>a</think>Close it with </think>.', 'unknown', 'a', 'Close it with </think>.'],
  ['a\n</think>\n\nYes', 'unknown', 'a', 'Yes'],
  ['a.</think>Yes', 'opens', 'a.', 'Yes'],
  ['</think>Yes', 'opens', '', 'Yes'],
  ['No thinking today', 'opens', '', 'No thinking today'],
  ['<think>never closed', 'unknown', 'never closed', ''],
  ['<thin air> and 1 <', 'unknown', '', '<thin air> and 1 <'],
  ['Use <think>a</think> tags', 'unknown', '', 'Use <think>a</think> tags'],
  ['It ends at `</think>`.', 'unknown', '', 'It ends at `</think>`.'],
  ['a\n</think>\n', 'unknown', 'a', ''],
  ['a\n</think>\n\nyes', 'unknown', 'a', 'yes'],
  ['a\n</think>\n\nYes', 'plain', '', 'a\n</think>\n\nYes'],
  ['<think>a</think>Yes', 'plain', 'a', 'Yes'],
  ['It ends with:\n</think>', 'unknown', '', 'It ends with:\n</think>'],
  ['First comes\n</think>\nand then text', 'unknown', '', 'First comes\n</think>\nand then text'],
  ['~~~\n</think>\n~~~', 'unknown', '', '~~~\n</think>\n~~~'],
  [FENCED, 'unknown', '', FENCED],
])('%j (template: %s) reads the same however it is split', (content, template, thinking, text) => {
  const cuts = fc.uniqueArray(fc.nat(content.length), { maxLength: content.length })
  const property = fc.property(cuts, (places) => {
    const ends = [...places.toSorted((a, b) => a - b), content.length]
    const pieces = ends.map((end, index) => content.slice(ends[index - 1] ?? 0, end))
    expect(read(pieces, template)).toEqual([thinking, text])
  })
  fc.assert(property, { seed: 7 })
})

test('thinking that the token limit ended stays thinking', () => {
  expect(read(['Still pondering'], 'opens', false)).toEqual(['Still pondering', ''])
})

test.each<[string, (string | undefined)[], Template]>([
  ['Hi', [], 'unknown'],
  ['Hi', [undefined], 'unknown'],
  ['What is </think> for?', [], 'plain'],
  ['What is </think> for?', ['open_tag'], 'opens'],
  ['Hi', ['open_tag', undefined], 'opens'],
  ['Hi', ['tags'], 'plain'],
  ['Hi', ['open_tag', 'nowhere'], 'plain'],
  ['Hi', ['open_tag', 'open_tag', 'nowhere'], 'unknown'],
])('asked %j after thinking in %j, the template is %s', (text, places, template) => {
  const replies = places.map((thinking_in): Entry => ({
    role: 'assistant',
    parts: [],
    opaque: { thinking_in },
  }))
  expect(templateOf([...replies, { role: 'user', text, images: [] }])).toBe(template)
})
