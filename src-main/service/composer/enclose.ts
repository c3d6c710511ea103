import { codeBlock } from '@shared/code-block'
import { MENTION_START } from '@shared/mentions'
import {
  type AttachedFile,
  type Enclosure,
  MAX_FILE_CHARS,
  MAX_IMAGES,
  type UserBody,
} from '@shared/messages'
import { counted } from '@shared/words'
import type { Reader } from '../../agent/instructions'
import { estimateTokens, headOfTokens } from '../../models/tokens'
import { flatten } from '../../workspace/lines'
import { mentionsIn } from '../../workspace/mentions'
import type { Engine } from '../engine'
import { ATTACHED_SHARE, MAX_ATTACHED } from './commands'
import { type Mentioned, openMentioned } from './mentioned'
import { keepOutsideFile } from './outside-file'

/** Of the words after an `@`, most of which may be no files, as in a pasted list of packages. */
const MAX_LOOKS = 200

/** Adds what the model gets for the files that a message mentions or brings. Any other message stays as it is. */
export async function withEnclosures(
  engine: Engine,
  sessionId: string,
  reader: Reader,
  message: UserBody,
): Promise<UserBody> {
  const mentioned = message.mentions ? await mentionedIn(engine, reader, message) : []
  const files = message.files ?? []
  if (mentioned.length + files.length === 0) return message
  const texts = [...mentioned.map(textIn), ...files.map(({ text }) => text)]
  const share = fairShare(texts.map(estimateTokens), (await reader.window()) * ATTACHED_SHARE)
  const brought = await Promise.all(files.map((file) => encloseOutside(engine, sessionId, file, share)))
  return { ...message, enclosed: [...mentioned.map((each) => encloseMentioned(each, share)), ...brought] }
}

/** The most that one may take, so that all fit in `room`, and the small ones are whole. */
function fairShare(sizes: number[], room: number): number {
  let left = room
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index))
    if (size > share) return share
    left -= size
  }
  return Infinity
}

async function mentionedIn(engine: Engine, reader: Reader, { text, images }: UserBody): Promise<Mentioned[]> {
  const found = new Map<string, Mentioned>()
  let imagesLeft = MAX_IMAGES - images.length
  for (const word of mentionsIn(text, MENTION_START).slice(0, MAX_LOOKS)) {
    const each = await openMentioned(engine, reader, word)
    if (!each || found.has(each.path)) continue
    const { path } = each
    if (found.size === MAX_ATTACHED) {
      found.set(path, { path, problem: `a message takes ${MAX_ATTACHED} mentions. Nor are those after it.` })
      break
    }
    const isOneTooMany = 'image' in each && --imagesLeft < 0
    found.set(path, isOneTooMany ? { path, problem: `a message takes ${MAX_IMAGES} images at most.` } : each)
  }
  return [...found.values()]
}

function textIn(each: Mentioned): string {
  return 'text' in each ? each.text : 'entries' in each ? each.entries : ''
}

function encloseMentioned(each: Mentioned, share: number): Enclosure {
  const name = each.path
  if ('image' in each) return { name, sent: `[Loom] The image ${name} is attached.`, image: each.image }
  if ('problem' in each)
    return {
      name,
      sent: `[Loom] ${name} is not attached: ${each.problem}`,
      problem: `Not sent: ${each.problem}`,
    }
  const subject = `The ${'entries' in each ? 'folder' : 'file'} ${name}`
  const head = startOf(textIn(each), share)
  if (head === textIn(each)) return { name, sent: whole(subject, head) }
  return {
    name,
    ...cut(subject, head, `Read the rest with ${'text' in each ? 'read_file' : 'list_directory'}.`),
  }
}

async function encloseOutside(
  engine: Engine,
  sessionId: string,
  { name, text }: AttachedFile,
  share: number,
): Promise<Enclosure> {
  const subject = `The attached file ${flatten(name)}, which is not in the workspace,`
  const head = startOf(text, share)
  if (head === text) return { name, sent: whole(subject, text) }
  const path = await keepOutsideFile(engine, sessionId, text)
  return { name, ...cut(subject, head, `All of its text is in ${path}. Read on there with read_file.`) }
}

/** It ends with a line, where it has a whole one. */
function startOf(text: string, tokens: number): string {
  const bounded = text.slice(0, MAX_FILE_CHARS)
  const head = estimateTokens(bounded) <= tokens ? bounded : headOfTokens(bounded, tokens)
  const end = head.lastIndexOf('\n')
  return head === text || end < head.length / 2 ? head : head.slice(0, end)
}

function whole(subject: string, text: string): string {
  return text.trim() === ''
    ? `[Loom] ${subject} is empty.`
    : `[Loom] ${subject} holds:\n${codeBlock(text.trimEnd())}`
}

function cut(subject: string, head: string, wayOn: string): Omit<Enclosure, 'name'> {
  const lines = counted(head.split('\n').length, 'line')
  return {
    sent: `[Loom] ${subject} is too long to show whole. It begins with ${lines}:\n${codeBlock(head)}\n[Loom] ${wayOn}`,
    problem: `Only the first ${lines} fit. The model can read on.`,
  }
}
