import type { NewLesson } from '../../store/lessons'

/** One of these words. `_` stands for a space within one. */
function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`
}

function patterns(...sources: string[]): RegExp[] {
  return sources.map((source) => new RegExp(source))
}

const NOT = "(?:don't|dont|do not)"
const HERE = '(?:in|for) this (?:project|repo|repository|codebase|workspace)'
const FROM_NOW = anyOf('from_now_on from_here_on going_forward henceforth in_future_sessions')
const LATER = anyOf('in_(?:the_)?future next_time for_future_reference')
const FILLER = new RegExp(
  `^(?:${anyOf('please also and but so ok okay oh thanks thank_you btw by_the_way note important one_more_thing')}[,:]? +)+`,
)
const OBJECTION = /^(?:(?:no+|nope|wrong|actually|that's (?:wrong|not right))(?:[,:.!]| [-–—]) *)+/
const SCOPE = new RegExp(`^(?:${HERE}|in general|as a rule)[,:]? `)
const REMEMBER_THAT = /[,;] (?:please )?remember (?:that|this)\b.*$/

/** After "always" or "never", these tell a story or begin an idiom, and give no order. */
const STORY = `mind again before ever seen been had got gotten heard thought knew said saw did done was were is
  understood get have want run_into say_never forget(?!_to) gonna going the a an in on at so too i we you it when happy
  glad good nice (?!embed)\\w*[^e\\W]ed \\w*[^su\\W]s \\w{3,}ing`
/** These say what a program is to do, and not how to work. */
const BEHAVIOUR =
  'return throw raise show(?!_me) display render hide redirect retry fail crash exit accept reject'
const VERB = `(?!${anyOf(`${STORY} ${BEHAVIOUR}`)}\\b)\\S+`
const ORDER = `(?:always|never(?: ever)?|${NOT} ever),? ${VERB} \\S`
/** What follows is one particular thing, and not a kind. */
const PARTICULAR = `${anyOf('the a an this that these those it you your my how what where to')}\\b`
const WORK = anyOf('commits? messages comments docstrings answers replies tests names imports branches')
// With a second clause, it is the start of a bug report or a request.
const WE_USE = `^(?:here,? )?we (?:only |always |never |${NOT} )?use (?!${PARTICULAR}|.*(?:, (?!not )\\w+ \\w+ \\w| (?:but|so|and (?:the|it|i|now))\\b))\\S`

/** Wherever they stand, these say that they reach beyond the work at hand. */
const LASTING = patterns(
  `^${FROM_NOW}\\b(?!.*, so ).* \\S+ \\S`,
  `^(?!${PARTICULAR}|make )\\S+ \\S.* ${FROM_NOW}\\W*$`,
  `^${LATER}[,:]? (?!i |the |it |.*\\b(?:will|might|may|could|would)\\b)\\S+ \\S`,
  '^remember(?: that| to|:) (?:always|never|i prefer|we (?!need|still)\\w+) \\S',
  WE_USE,
)
const PREFERENCES = patterns(
  `^(?:(?:you|we) (?:should|must|need to|have to) |(?:i want|i'd like|i need) you to |make sure (?:to|you) )?${ORDER}`,
  `^(?:\\S+ )?${WORK} (?:should|must) ${ORDER}`,
  `^(?:(?:when|before|after) (?:you|\\w+ing)\\b|(?:for|in) (?!${PARTICULAR}))[^,]*, (?:please )?${ORDER}`,
  `^(?:whenever|every time|each time) you (?!(?:can|get|have|are|want|like)\\b)[^,]+, (?!${PARTICULAR}|(?:i|we|there|nothing) )\\S`,
  `^remember(?: that |[:,] | to (?:always|never|use) | (?:i|we) )(?!\\w+ (?:we|i|you) |i (?:told|said|asked)|(?:i|we) (?:still )?need)\\S+`,
  `^(?:i|we)(?: (?:always|usually|generally|really|much|strongly))? prefer (?!the |this |your )\\S`,
  `^i (?:always|never) want (?!${PARTICULAR})\\S`,
  `^prefer \\S.* (?:over|to) \\S`,
  `^my preference is \\S`,
)
/** These last only where the sentence says where, or asks to be remembered. */
const HABIT = new RegExp(`^(?:(?:${NOT} |only )?use|avoid|prefer) \\S`)

/** After "stop", other verbs are about the work at hand, or about a program. */
const HABITS =
  anyOf(`adding using asking apologi[sz]ing writing putting creating making explaining saying repeating
  committing pushing changing editing touching summari[sz]ing including guessing (?:re)?formatting leaving being`)
const USE = `use (?!${PARTICULAR}|.* not \\d)`
const CORRECTIONS = patterns(
  `^stop (?:${HABITS} \\S|apologi)`,
  `^${NOT} ${VERB} \\S.* (?:anymore|any more)\\W*$`,
  `^${NOT} ${USE}\\S.*[,;] (?:use|we use) \\S`,
  `^${USE}\\S+(?: \\S+){0,2}, (?:not|never) \\S`,
  `^i (?:already )?told you (?:(?:not )?to ${USE}|to (?:always|never) )\\S`,
)
/** Alone, these ask for one piece of work. After "No," they put the model right. */
const AFTER_OBJECTION = new RegExp(`^(?:${USE}\\S.* (?:instead of|rather than|not) \\S|${NOT} ${USE}\\S)`)
const REMARKS = patterns(
  `^${anyOf('thanks thank_you ok okay good great nice perfect hi hello')}\\W*$`,
  `^(?:why (?:did|do) you|you ${anyOf("\\w+ed keep forgot broke did didn't ran wrote put made left just")}|that's|${NOT}|stop)\\b`,
)

const FOR_THE_MOMENT = `\\b${anyOf(`for_now right_now just_now this_time this_once today tonight tomorrow yesterday yet
  for_the_moment for_the_time_being temporarily
  (?:this|that)_(?:task|session|conversation|chat|turn|one|case|change|step|run|file|function|test|line)`)}\\b`

const NOT_TO_KEEP = patterns(
  FOR_THE_MOMENT,
  '^(?!we ).* here\\W*$',
  // What these point to is not in the sentence.
  '^(?:\\S+ ){0,3}(?:it|them|this|these|those)\\b(?![-./]\\w)',
  '\\b(?:that|this)(?: again| way| from now on|\\W*$)',
  '\\b(?:do|doing|use|using|prefer|like) that\\b(?! you| we)',
  '\\bthe (?:first|second|third|last|other|former|latter|same)(?: one| option| way| version|\\W*$)',
  '\\boption \\w\\b|\\b(?:above|below)\\W*$',
  // A secret would go to the model of every later session.
  '\\b(?:password|passphrase|secret|token|api.?key)(?:(?: for \\S+)? is |\\s*[:=])',
  '\\b(?=[a-z_-]*\\d)[\\w-]*[a-z\\d]{20}',
)

/** Each wording above has one of these. Most messages have none, and are spared compiling the patterns. */
const CUE = /always|ever|use|avoid|prefer|remember|stop|more|time|future|from|forward|henceforth/

export function mayHoldLesson(text: string): boolean {
  return CUE.test(plain(text))
}

/** Whether a sentence says that the model was wrong. */
export function objects(sentence: string): boolean {
  return OBJECTION.test(plain(sentence))
}

/** Whether a sentence is about what the model did, and so opens no new piece of work. */
export function isRemark(sentence: string): boolean {
  return objects(sentence) || REMARKS.some((pattern) => pattern.test(plain(sentence)))
}

export interface Setting {
  afterObjection: boolean
  /** It follows a request or a story, so that "Never throw errors" is about that. */
  inRequest: boolean
}

/** What kind of lesson a sentence is, if any. It knows English wording only. */
export function kindOf(
  sentence: string,
  { afterObjection, inRequest }: Setting,
): NewLesson['kind'] | undefined {
  const whole = plain(sentence).replace(OBJECTION, '').replace(FILLER, '')
  const said = whole
    .replace(SCOPE, '')
    .replace(REMEMBER_THAT, '')
    .replace(/^remember this:/, 'remember:')
  const bare = said.replace(new RegExp(`^${FROM_NOW},? | ${HERE}\\b`, 'g'), '')
  if (NOT_TO_KEEP.some((pattern) => pattern.test(bare))) return undefined

  const says = (...wordings: RegExp[]): boolean => wordings.some((pattern) => pattern.test(said))
  const isMarked = bare !== whole
  if (inRequest && !isMarked && !says(...LASTING)) return undefined
  const isObjection = afterObjection || objects(sentence)
  if (says(...CORRECTIONS) || (isObjection && says(AFTER_OBJECTION))) return 'correction'
  if (!says(...LASTING, ...PREFERENCES) && !(isMarked && says(HABIT))) return undefined
  return isObjection ? 'correction' : 'preference'
}

const NO_SUBJECT = new RegExp(
  `\\b(?:${FROM_NOW}|remember(?: that| to)?|please|always|never|ever|${NOT}|^we|^you (?:should|must))\\b`,
  'g',
)

/** Two lessons with one subject say the same, or the opposite. Either way the newer takes the other's place. */
export function subjectOf({ kind, text }: NewLesson): string {
  if (kind === 'fix') return `fix ${text.split(', and passed ')[0]}`
  return plain(text)
    .replace(OBJECTION, '')
    .replace(NO_SUBJECT, '')
    .replace(/[\s,:;`]+|[.!]+$/g, ' ')
    .trim()
}

function plain(text: string): string {
  return text.toLowerCase().replaceAll('’', "'").replaceAll('**', '').replace(/\s+/g, ' ').replace(FILLER, '')
}
