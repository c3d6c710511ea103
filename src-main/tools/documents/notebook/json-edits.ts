import type { Node } from 'jsonc-parser'

/** Changes to a JSON text that keep every other character, and write new values as the text has its own. */
export class JsonStyle {
  private readonly newline: string
  private readonly step: string
  private readonly spaced: boolean
  private readonly asciiOnly: boolean

  constructor(text: string) {
    const [, newline = '', step = ''] = /^\s*\{[ \t]*(\r\n?|\n)([ \t]*)/.exec(text) ?? []
    this.newline = newline
    this.step = step
    this.spaced = /"cells"\s*: /.test(text)
    this.asciiOnly = !/[^\0-\x7f]/.test(text) && /(?<!\\)\\u(?!00[0-7])[\da-f]{4}/i.test(text)
  }

  /** A value that stands `depth` levels down. */
  value(value: unknown, depth: number): string {
    const json = JSON.stringify(value, null, '\t')
      .replace(/^(\t*"\w+":) /gm, this.spaced ? '$1 ' : '$1')
      .replace(/(,?)\n(\t*)/g, (_, comma: string, tabs: string) =>
        comma ? this.comma(depth + tabs.length) : this.lineAt(depth + tabs.length),
      )
    return this.asciiOnly
      ? json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      : json
  }

  property(name: string, value: unknown, depth: number): string {
    return `"${name}":${this.spaced ? ' ' : ''}${this.value(value, depth)}`
  }

  /** Puts an item or a property into a list or an object, whose children stand `depth` levels down. */
  insert(text: string, parent: Node, index: number, item: string, depth: number): string {
    const children = parent.children ?? []
    const [before, after] = [children[index - 1], children[index]]
    if (after) return splice(text, after.offset, after.offset, item + this.comma(depth))
    if (before) return splice(text, endOf(before), endOf(before), this.comma(depth) + item)
    return splice(
      text,
      parent.offset + 1,
      endOf(parent) - 1,
      this.lineAt(depth) + item + this.lineAt(depth - 1),
    )
  }

  private lineAt(depth: number): string {
    return this.newline + this.step.repeat(depth)
  }

  private comma(depth: number): string {
    return `,${this.lineAt(depth) || (this.spaced ? ' ' : '')}`
  }
}

export function removeChild(text: string, parent: Node, index: number): string {
  const [before, child, after] = [-1, 0, 1].map((shift) => parent.children?.[index + shift])
  if (!child) return text
  if (after) return splice(text, child.offset, after.offset, '')
  return before
    ? splice(text, endOf(before), endOf(child), '')
    : splice(text, parent.offset + 1, endOf(parent) - 1, '')
}

export function replaceNode(text: string, node: Node, content: string): string {
  return splice(text, node.offset, endOf(node), content)
}

function endOf({ offset, length }: Node): number {
  return offset + length
}

function splice(text: string, start: number, end: number, content: string): string {
  return text.slice(0, start) + content + text.slice(end)
}
