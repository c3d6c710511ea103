import { z } from 'zod'
import { parseJson } from '../parse-json'

export const JsonObject = z.record(z.string(), z.unknown())
export type JsonObject = z.infer<typeof JsonObject>

/** A call's arguments, which some servers give as an object. */
export const JsonText = z.union([z.string(), JsonObject.transform((value) => JSON.stringify(value))])

const MAX_TOKENS = 2 ** 31

/** Whatever a server reports, the store's sums stay whole and finite. */
export const TokenCount = z
  .number()
  .transform((count) => Math.min(Math.max(Math.round(count), 0), MAX_TOKENS))

/** Undefined for anything but a whole JSON object. */
export function parseObject(text: string): JsonObject | undefined {
  return JsonObject.safeParse(parseJson(text)).data
}

// An escaped backslash and a whole pair come first, so that only a lone half is captured.
const ESCAPES = /\\\\|\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|(\\ud[89a-f][\da-f]{2})/gi

/** Text that was cut inside an emoji leaves half a surrogate pair, for which servers refuse the whole JSON. */
export function mendSurrogates(json: string): string {
  if (!/\\ud[89a-f]/i.test(json)) return json
  return json.replace(ESCAPES, (match, lone) => (lone ? '\\ufffd' : match))
}
