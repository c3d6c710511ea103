import type { Image } from '@shared/messages'
import { sizeInWords } from '@shared/words'
import { messageOf } from '../../errors'
import { imageRoom } from '../../tools/files/room'
import type { ToolContext } from '../../tools/tool'
import type { CallToolResult } from '../connection'

type Block = CallToolResult['content'][number]

/** Gives an image that every provider takes, or throws why there is none. */
export type ImageFitter = (bytes: Buffer, context: ToolContext) => Promise<Image>

const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|javascript)\b/
/** Values times characters. More would hold up the engine. */
const MAX_COMPARED = 100_000_000

/** What a server answered, as text and images. Whatever is left out is said in its place. */
export async function readResult(
  { content, structuredContent }: CallToolResult,
  context: ToolContext,
  fitImage: ImageFitter,
): Promise<{ text: string; images: Image[] }> {
  const images: Image[] = []

  async function binary(what: string, data: string, type = 'unknown type'): Promise<string> {
    const bytes = Buffer.from(data, 'base64')
    const leftOut = (why: string): string =>
      `[${what} (${type}, ${sizeInWords(bytes.length)}) is left out. ${why}]`
    if (TEXT_TYPE.test(type)) return `[${what}]\n${bytes.toString()}`
    if (what !== 'An image' && !type.startsWith('image/'))
      return leftOut('Loom passes on only text and images.')
    if (images.length >= imageRoom(context)) return leftOut('The result holds no more images.')
    try {
      images.push(await fitImage(bytes, context))
      return `[Image ${images.length}]`
    } catch (error) {
      context.signal.throwIfAborted()
      return leftOut(messageOf(error))
    }
  }

  async function textOf(block: Block): Promise<string> {
    switch (block.type) {
      case 'text':
        return block.text
      case 'image':
        return binary('An image', block.data, block.mimeType)
      case 'audio':
        return binary('Audio', block.data, block.mimeType)
      case 'resource_link':
        return `[Link: ${[block.title ?? block.name, block.uri, block.description].filter(Boolean).join(', ')}]`
      case 'resource': {
        const { resource } = block
        const what = `The resource ${resource.uri}`
        return 'text' in resource
          ? `[${what}]\n${resource.text}`
          : binary(what, resource.blob, resource.mimeType)
      }
    }
  }

  const texts: string[] = []
  for (const block of content) texts.push(await textOf(block))
  if (structuredContent !== undefined && !isRepeated(structuredContent, content))
    texts.push(JSON.stringify(structuredContent, null, 1))
  return { text: texts.join('\n'), images }
}

/** Most servers give their data twice, but some put only a summary in the text. */
function isRepeated(data: unknown, content: Block[]): boolean {
  if (content.length === 0) return false
  const written = (text: string): string => text.replace(/\s/g, '')
  const json = written(JSON.stringify(data))
  if (content.some((block) => block.type === 'text' && written(block.text) === json)) return true
  const said = leavesOf(content).join('\n')
  const leaves = leavesOf(data)
  return leaves.length * said.length <= MAX_COMPARED && leaves.every((leaf) => said.includes(leaf))
}

function leavesOf(value: unknown): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(leavesOf)
  return [typeof value === 'string' ? value : JSON.stringify(value ?? null)]
}
