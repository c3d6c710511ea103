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
const NO_ORDER =
  anyOf(`mind again before ever seen been had got gotten heard thought knew said saw did done was were is
  gonna going the a an in on at so too i we you it when happy glad good nice (?!embed)\\w*[^e\\W]ed \\w*[^su\\W]s \\w{3,}ing`)
const ORDER = `(?:always|never(?: ever)?|${NOT} ever),? (?!${NO_ORDER}\\b)\\S+ \\S`
/** What follows is one particular thing, and not a kind. */
const PARTICULAR = anyOf('the a an this that it you your my how what where to')

const PREFERENCES = patterns(
  `^(?:(?:you|we) (?:should|must|need to|have to) |(?:i want|i'd like|i need) you to |make sure (?:to|you) |we )?${ORDER}`,
  `^(?!${PARTICULAR}\\b)(?:\\S+ )?\\S+s (?:should|must) ${ORDER}`,
  `^(?:when|before|after|for|in) [^,]+, (?:please )?${ORDER}`,
  `^(?:whenever|every time|each time) you [^,]+, (?!(?:you|i|it|the|there)\\b)\\S`,
  `^${FROM_NOW}\\b.* \\S+ \\S`,
  `^\\S+ \\S.* ${FROM_NOW}\\W*$`,
  `^${LATER}[,:]? (?!(?:i|it)\\b)\\S+ \\S`,
  `^(?:remember|keep in mind)(?: that |[:,] | to (?:always|never|use) | (?:i|we|our|my) )(?!\\w+ (?:we|i|you) |i (?:told|said|asked))\\S+`,
  `^(?:i|we)(?: (?:always|usually|generally|really|much|strongly))? prefer \\S`,
  `^i (?:(?:always|never) want|(?:${NOT} )?like|dislike|hate) (?!${PARTICULAR}\\b)\\S`,
  `^prefer \\S.* (?:over|to) \\S`,
  `^my preference is \\S`,
  // With a second clause, it is the start of a bug report.
  `^(?:here,? )?we (?:only |${NOT} )?use (?!.* (?:but|so|and (?:the|it|i|now))\\b)\\S`,
)
/** These last only where the sentence says where, or asks to be remembered. */
const HABIT = new RegExp(`^(?:(?:${NOT} |only )?use|avoid|prefer) \\S`)

const CORRECTIONS = patterns(
  // "Stop running" and "stop doing" are about the work at hand.
  '^stop (?!(?:runn|work|do|try|wait|look|search|think|read|process|everyth|anyth)ing\\b)\\w+ing \\S',
  `^${NOT} \\S+ \\S.* (?:anymore|any more)\\W*$`,
  `^${NOT} use \\S.*[,;] (?:use|we use) \\S`,
  '^use \\S+(?: \\S+){0,2}, (?:not|never) \\S',
  '^i (?:already )?told you (?:not to|to (?:use|always|never)) \\S',
  '^correction: \\S+ \\S+ \\S',
)
/** Alone, these ask for one piece of work. After "No," they put the model right. */
const AFTER_OBJECTION = new RegExp(`^(?:use \\S.* (?:instead of|rather than|not) \\S|${NOT} use \\S)`)

const FOR_THE_MOMENT = `\\b${anyOf(`for_now right_now just_now this_time this_once today tonight tomorrow yesterday yet
  for_the_moment for_the_time_being temporarily
  (?:this|that)_(?:task|session|conversation|chat|turn|one|case|change|step|run|file|function|test|line)`)}\\b`

const NOT_TO_KEEP = patterns(
  FOR_THE_MOMENT,
  // What these point to is not in the sentence.
  '^(?:\\S+ ){0,3}(?:it|them|this|these|those)\\b(?![-./]\\w)',
  '\\b(?:that|this)(?: again| way| from now on|\\W*$)',
  '\\b(?:do|doing|use|using|prefer|like) that\\b(?! you| we)',
  '\\bthe (?:first|second|third|last|other|former|latter|same)(?: one| option| way| version|\\W*$)',
  '\\boption \\w\\b|\\b(?:above|below)\\W*$',
  // A secret would go to the model of every later session.
  '\\b(?:password|passphrase|secret|token|api.?key)(?: is |\\s*[:=])',
)

/** Whether a sentence says that the model was wrong. */
export function objects(sentence: string): boolean {
  return OBJECTION.test(plain(sentence))
}

/** What kind of lesson a sentence is, if any. It knows English wording only. */
export function kindOf(sentence: string, afterObjection: boolean): NewLesson['kind'] | undefined {
  const whole = plain(sentence).replace(OBJECTION, '').replace(FILLER, '')
  const said = whole
    .replace(SCOPE, '')
    .replace(REMEMBER_THAT, '')
    .replace(/^remember this:/, 'remember:')
  const bare = said.replace(new RegExp(`^${FROM_NOW},? | ${HERE}\\b`, 'g'), '')
  if (NOT_TO_KEEP.some((pattern) => pattern.test(bare))) return undefined

  const isObjection = afterObjection || objects(sentence)
  if (CORRECTIONS.some((pattern) => pattern.test(said)) || (isObjection && AFTER_OBJECTION.test(said)))
    return 'correction'
  const isMarked = bare !== whole
  if (PREFERENCES.some((pattern) => pattern.test(said)) || (isMarked && HABIT.test(said)))
    return isObjection ? 'correction' : 'preference'
  return undefined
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
