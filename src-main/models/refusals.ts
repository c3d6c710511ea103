import type { ServerFault } from './fault'

// Each says that something is too long. A mere mention of the context is not enough.
const OVERFLOW = [
  /(exceed(s|ed)?|(greater|larger|longer) than) ([\w'-]+ ){0,4}(context (length|window|size|limit)|model token limit|max(imum)?[ _]model[ _]len)/i,
  /context[ _](length|window|size|limit)[ _](is |was |has been )?exceed|exceed_context_size/i,
  /maximum (context|prompt|model) length (is|of) \d|\d maximum context length|model's context length is only \d/i,
  /(prompt|input) (is )?too long|token count.{0,40}exceeds|reduce the length of the messages/i,
  /tokens when context (the )?overflows|reached context length of \d|>= n_ctx/i,
  /tokens exceed the configured limit|range of input length should be|`max_new_tokens` must be <= \d/i,
]

/** The ways in which an overflow names the size of the context. */
const SIZES = [
  /maximum (?:context|prompt|model) length (?:is|of) (\d+)/i,
  /(\d+) maximum\b/i,
  /context (?:length|window|size) (?:\(|of (?:only )?|is only )(\d+)/i,
  /\bn_ctx\W{1,4}(\d+)/,
  /context limit: \d+ \+ \d+ > (\d+)/i,
  /(?:exceeds? the (?:configured )?limit of|model token limit:|while limit is|must be <=) (\d+)/i,
  /tokens allowed \(?(\d+)/i,
  /input length should be \[\d+, (\d+)/i,
]
const MIN_SIZE = 128

const NO_TOOLS = [
  /not support (tools?|function)\b|support tool use|--jinja|--enable-auto-tool-choice/i,
  /\b(tools|(tool|function) (calling|use))['"`]? (is|are) not (supported|enabled)/i,
]

// None of these fits one bad image, such as one that is too large or of the wrong type.
const NO_VISION = [
  /(not|no endpoints found that) support (images\b|image (input|content)|vision|multi-?modal)/i,
  /\b(image inputs?|images|vision) (is|are) not (supported|enabled)|not a multi-?modal model/i,
  /missing data required for image input|image_url is only supported by|unknown variant `image_url`/i,
]

export const saysOverflow = (words: string): boolean => OVERFLOW.some((sign) => sign.test(words))
export const saysNoTools = (words: string): boolean => NO_TOOLS.some((sign) => sign.test(words))
export const saysNoVision = (words: string): boolean => NO_VISION.some((sign) => sign.test(words))

/** The size of the context, in tokens, where the fault is an overflow that names it. */
export function contextSizeIn({ ownWords, label, contextSize }: ServerFault): number | undefined {
  if (!saysOverflow(`${ownWords} ${label}`)) return undefined
  const words = ownWords.replace(/(?<=\d),(?=\d{3}\b)/g, '')
  const named = SIZES.map((sign) => Number(sign.exec(words)?.[1]))
  return [contextSize ?? NaN, ...named].find((size) => size >= MIN_SIZE)
}
