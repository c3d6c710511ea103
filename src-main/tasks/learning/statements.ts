import { ownLines, sentencesIn } from '../../agent/context/user-words'
import type { NewLesson } from '../../store/lessons'
import { isRemark, kindOf, mayHoldLesson, objects } from './wording'

/** A longer message is likely to hold pasted text, which cannot be told from the user's own. */
const MAX_MESSAGE_CHARS = 1500
const MAX_MESSAGE_LINES = 12
const MAX_SENTENCE_CHARS = 240

const BULLET = /^(?:[-*•]|\d{1,2}[.)])\s+/
const INDENTED_CODE = /^(?: {4}|\t)/
const QUOTED = /"[^"]*"|“[^”]*”|`[^`]*`/g
/** What follows is somebody else's: "The README says:", "Translate this:". */
const INTRODUCES_PASTE =
  /:\s*$|\b(?:says|said|reads|wrote|translate|summari[sz]e|proofread|rewrite|following)\b[^.!?]*:/i
const INTRODUCES_RULES =
  /^(?:(?:a few|some|my|our|two|three|house|ground) )*(?:rules|preferences|conventions|remember|from now on|going forward)\b[^:]{0,30}:$/i
/** Where a rule is joined to a request, which must not last: "Fix the bug, and use tabs from now on". */
const JOINT = /(?:;|,? and) (?=from now on|.* from now on\W*$)/i

/**
 * The sentences of a message that are meant to last, word for word. `isRequest`: all of it is about one piece of work,
 * as a task's goal is.
 */
export function lastingStatements(message: string, isRequest = false): NewLesson[] {
  // Before any pattern sees it, so that a huge message costs little.
  if (message.length > 100 * MAX_MESSAGE_CHARS) return []
  const lines = ownLines(message.replaceAll('\r\n', '\n')).filter((line) => line.trim() !== '')
  const own = lines.join('\n')
  if (lines.length > MAX_MESSAGE_LINES || own.length > MAX_MESSAGE_CHARS || !mayHoldLesson(own)) return []

  const lessons: NewLesson[] = []
  const setting = { afterObjection: false, inRequest: isRequest }
  for (const { sentence, mayLast } of sentencesOf(own)) {
    const joint = JOINT.exec(sentence)
    const isJoined = joint && !kindOf(sentence.slice(0, joint.index), setting)
    const text = isJoined ? sentence.slice(joint.index + joint[0].length) : sentence
    // Said in one breath with a request, "always" still marks a habit. On a later line it may be a paste.
    const isHabit = !isRequest && /^always /i.test(text) && lines[0]?.includes(text)
    const inRequest = setting.inRequest && !isHabit
    const kind =
      mayLast && text.length <= MAX_SENTENCE_CHARS ? kindOf(text, { ...setting, inRequest }) : undefined
    if (kind) lessons.push({ kind, text })
    setting.afterObjection = objects(sentence)
    setting.inRequest ||= Boolean(isJoined) || !(kind || isRemark(sentence))
  }
  return lessons
}

/** Up to where somebody else's words begin. Questions and code never last. */
function* sentencesOf(text: string): Generator<{ sentence: string; mayLast: boolean }> {
  // Blanked, so that no sentence can start inside a quotation, also one of several lines.
  const masked = text.replace(QUOTED, (quote) => '_'.repeat(quote.length))
  let at = 0
  for (const line of masked.split('\n')) {
    for (const blanked of sentencesIn(line)) {
      const sentence = text.slice(at, at + blanked.length).trim()
      at += blanked.length + 1
      if (!/\p{L}/u.test(sentence) || INTRODUCES_RULES.test(sentence)) continue
      if (INTRODUCES_PASTE.test(blanked)) return
      const mayLast = !INDENTED_CODE.test(line) && !sentence.includes('\n') && !/\?\W*$/.test(blanked)
      yield { sentence: sentence.replace(BULLET, ''), mayLast }
    }
  }
}
