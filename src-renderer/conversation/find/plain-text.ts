import { Lexer, type MarkedToken, type Token } from 'marked'

/** Longer Markdown is searched as it is written. */
const LONGEST_PARSED = 100_000
const ENTITY = /&#?\w{1,32};/g

/**
 * The words of Markdown as they are drawn. The parser that draws them would take many seconds over a long session,
 * so a quicker one reads them here.
 */
export function plainText(markdown: string): string {
  if (markdown.length > LONGEST_PARSED) return markdown
  try {
    return blocks(Lexer.lex(markdown))
  } catch {
    // What is nested too deeply to parse is also drawn as it is written.
    return markdown
  }
}

function blocks(tokens: Token[]): string {
  return tokens.map(wordsOf).filter(Boolean).join('\n')
}

function inline(tokens: Token[]): string {
  return tokens.map(wordsOf).join('')
}

function wordsOf(given: Token): string {
  // Without extensions, there are no other tokens.
  const token = given as MarkedToken
  switch (token.type) {
    case 'blockquote':
    case 'list_item':
      return blocks(token.tokens)
    case 'list':
      return blocks(token.items)
    case 'table':
      return [token.header, ...token.rows]
        .flat()
        .map(({ tokens }) => inline(tokens))
        .join('\n')
    case 'paragraph':
    case 'heading':
    case 'strong':
    case 'em':
    case 'del':
    case 'link':
      return inline(token.tokens)
    case 'text':
      return token.tokens ? inline(token.tokens) : token.raw.replace(ENTITY, decoded)
    case 'code':
    case 'codespan':
    case 'escape':
    case 'html':
      return token.text
    case 'image':
      return `[Image: ${[token.text, token.href].filter(Boolean).join(', ')}]`
    case 'br':
      return '\n'
    default:
      return ''
  }
}

function decoded(entity: string): string {
  return new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent
}
