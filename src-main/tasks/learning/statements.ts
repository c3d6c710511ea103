import { ownLines, sentencesIn } from '../../agent/context/user-words'
import type { NewLesson } from '../../store/lessons'

/** A longer message is likely to hold pasted text, which cannot be told from the user's own. */
const MAX_MESSAGE_CHARS = 1500
const MAX_MESSAGE_LINES = 12
const MAX_SENTENCE_CHARS = 240
const MOST_AT_ONCE = 5

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`

const BULLET = /^(?:[-*•]|\d{1,2}[.)])\s+/
const FILLER = new RegExp(
  `^(?:${anyOf(`please also and but so ok okay oh thanks thank_you btw by_the_way note important actually
    one_more_thing in_general as_a_rule (?:in|for)_this_(?:project|repo|repository|codebase|folder|workspace)`)}[,:]? +)+`,
)
const OBJECTION = /^(?:no+|nope|wrong|that's (?:wrong|not right))(?:[,:.!]| [-–—]) *(?:please )?/
const NOT = "(?:don't|dont|do not)"
const FROM_NOW = anyOf('from_now_on from_here_on going_forward henceforth')
const LATER = anyOf('in_(?:the_)?future next_time for_future_reference')

/** After "always" or "never", these tell a story or begin an idiom, and give no order. */
const NO_ORDER =
  anyOf(`mind again before ever seen been had got gotten heard thought knew said saw did done was were is
  gonna going the a an in on at so too i we you it when happy glad good nice \\w*[^e\\W]ed \\w*[^su\\W]s \\w{3,}ing`)
const ORDER = `(?:always|never(?: ever)?|${NOT} ever),? (?!${NO_ORDER}\\b)\\S+ \\S`

const PREFERENCES = [
  `^(?:(?:you|we) (?:should|must|need to|have to) |(?:i want|i'd like|i need) you to |make sure (?:to|you) |we )?${ORDER}`,
  `^${FROM_NOW}\\b.* \\S+ \\S`,
  `^\\S+ \\S.* ${FROM_NOW}\\W*$`,
  `^${LATER}[,:]? (?!i\\b|it\\b)\\S+ \\S`,
  `^(?:remember|keep in mind)(?: that |[:,] | to (?:always|never) | (?:i|we|our|my) )\\S+ \\S`,
  `^(?:i|we)(?: (?:always|usually|generally|really|much|strongly))? prefer \\S`,
  `^prefer \\S.* (?:over|to) \\S`,
  `^my preference is \\S`,
  `^(?:here,? )?we (?:only |${NOT} )?use \\S`,
  `^(?:whenever|every time|each time) you [^,]+, (?!you\\b|i\\b|it\\b|the\\b|there\\b)\\S`,
  `^(?:when|before|after|for|in) [^,]+, (?:please )?${ORDER}`,
].map((source) => new RegExp(source))

const CORRECTIONS = [
  // "Stop running" and "stop doing" are about the work at hand.
  /^stop (?!(?:runn|work|do|try|wait|look|search|think|read|process|everyth|anyth)ing\b)\w+ing \S/,
  new RegExp(`^${NOT} \\S+ \\S.* (?:anymore|any more)\\W*$`),
  new RegExp(`^${NOT} use \\S.*[,;] (?:use|we use) \\S`),
  /^use \S+(?: \S+){0,2}, (?:not|never) \S/,
]
/** Alone, these ask for one piece of work. After "No," they put the model right. */
const AFTER_OBJECTION = new RegExp(`^(?:use \\S.* (?:instead of|rather than|not) \\S|${NOT} use \\S)`)

const FOR_THE_MOMENT = new RegExp(
  `\\b${anyOf(`for_now right_now just_now this_time this_once today tonight tomorrow yesterday yet for_the_moment
    for_the_time_being temporarily (?:this|that)_(?:task|session|conversation|chat|turn|one|case|change|step|run|file|function|test|line)`)}\\b`,
)
const THIS_PLACE = /\bthis (?:project|repo|repository|codebase|folder|workspace|team|machine)\b/g
/** What it points to is not in the sentence: "Never do that again", "I prefer the second one". */
const POINTS_BACK = new RegExp(
  `^(?:\\S+ ){0,3}(?:it|them|this|these|those)\\b(?![-./]\\w)|\\b(?:that|this)(?: again| way| from now on|\\W*$)|` +
    `\\b(?:do|doing|use|using|prefer|like) that\\b|\\bthe (?:first|second|third|last|other|former|latter|same|above)(?: one| option| way| version|\\W*$)|` +
    `\\boption \\w\\b|\\b(?:above|below)\\W*$`,
)
const SECRET = /\b(?:password|passphrase|secret|token|api.?key)(?: is |\s*[:=])/
/** What follows is somebody else's: "The README says:", "Translate this:". */
const INTRODUCES_PASTE =
  /:\s*$|\b(?:says|said|reads|wrote|translate|summari[sz]e|proofread|rewrite|following)\b[^.!?]*:/i
const OWN_LIST =
  /^(?:(?:a few|some|my|our|two|three|house|ground) )*(?:rules|preferences|conventions|remember|from now on|going forward)\b[^:]{0,30}:\s*$/i
const QUOTED = /"[^"]*"|“[^”]*”|`[^`]*`/g

/** The sentences of a message that are meant to last, word for word. It knows English wording only. */
export function lastingStatements(message: string): NewLesson[] {
  // Before any pattern sees it, so that a huge message costs little.
  if (message.length > 100 * MAX_MESSAGE_CHARS) return []
  const lines = ownLines(message.replaceAll('\r\n', '\n')).filter((line) => line.trim() !== '')
  if (lines.length > MAX_MESSAGE_LINES || lines.join('\n').length > MAX_MESSAGE_CHARS) return []
  return ownSentences(lines)
    .flatMap((text) => {
      const kind = kindOf(text)
      return kind ? [{ kind, text }] : []
    })
    .slice(0, MOST_AT_ONCE)
}

/** Two lessons with one subject say the same, or the opposite. Either way the newer takes the other's place. */
export function subjectOf({ kind, text }: NewLesson): string {
  if (kind === 'fix') return `fix ${text.split(/, and passed /)[0]}`
  return plain(text)
    .replace(OBJECTION, '')
    .replace(
      new RegExp(
        `\\b(?:${FROM_NOW}|remember(?: that| to)?|please|always|never|ever|${NOT}|^we|^you (?:should|must))\\b`,
        'g',
      ),
      '',
    )
    .replace(/[\s,:;`]+|[.!]+$/g, ' ')
    .trim()
}

function ownSentences(lines: string[]): string[] {
  const own: string[] = []
  // Blanked, so that no sentence can start inside a quotation, also one of several lines.
  const masked = lines.join('\n').replace(QUOTED, (quote) => quote.replace(/[^]/g, '_'))
  const whole = lines.join('\n')
  let at = 0
  for (const line of masked.split('\n')) {
    for (const sentence of sentencesIn(line)) {
      const text = whole.slice(at, at + sentence.length).trim()
      at += sentence.length + 1
      if (INTRODUCES_PASTE.test(sentence) && !OWN_LIST.test(text)) return own
      if (!/^(?: {4}|\t)/.test(line) && !text.includes('\n')) own.push(text.replace(BULLET, ''))
    }
  }
  return own
}

function plain(text: string): string {
  return text.toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').replace(FILLER, '')
}

function kindOf(sentence: string): NewLesson['kind'] | undefined {
  if (sentence.length > MAX_SENTENCE_CHARS || /[?:]\W*$/.test(sentence.replace(QUOTED, 'x'))) return undefined
  const whole = plain(sentence)
  const said = whole.replace(OBJECTION, '').replace(FILLER, '')
  const bare = said.replace(THIS_PLACE, 'here').replace(new RegExp(`^${FROM_NOW},? `), '')
  if (FOR_THE_MOMENT.test(bare) || POINTS_BACK.test(bare) || SECRET.test(said)) return undefined
  const objects = OBJECTION.test(whole)
  if (CORRECTIONS.some((pattern) => pattern.test(said)) || (objects && AFTER_OBJECTION.test(said)))
    return 'correction'
  if (PREFERENCES.some((pattern) => pattern.test(said))) return objects ? 'correction' : 'preference'
  return undefined
}
