import { DAY_MS } from '@shared/lessons'
import type { Attempt, Subtask } from '@shared/tasks'
import { hasCode } from '../../errors'
import { hideKeys } from '../../known-keys'
import { ownLedger } from '../../store/ledger'
import type { NewLesson, StoredLesson } from '../../store/lessons'
import { describeFix } from '../../tasks/learning/fixes'
import { offerOf } from '../../tasks/learning/offer'
import { subjectOf } from '../../tasks/learning/wording'
import type { Engine } from '../engine'

/** False also while the config is broken: no session can start then, but lessons can still be seen and deleted. */
export async function isLearning({ configs }: Engine, workspace?: string): Promise<boolean> {
  try {
    return (await configs.load(workspace)).config.learning
  } catch (error) {
    if (hasCode(error, 'bad_config')) return false
    throw error
  }
}

/** What a new session's system text says of the workspace's lessons. Empty where there are none. */
export async function offerLessons(engine: Engine, workspace: string): Promise<string> {
  const now = Date.now()
  const { text, offered } = offerOf(await engine.store.lessons.of(workspace, now))
  // Once a day is exact enough, and spares each subtask a write.
  const stale = offered.filter(({ used_at }) => now - used_at > DAY_MS).map(({ id }) => id)
  if (stale.length > 0) await engine.store.lessons.markUsed(stale, now)
  return text
}

/** Stores a lesson in the place of any on the same subject. It is no news where that had the same text. */
export async function keepLesson(
  { store }: Engine,
  workspace: string,
  { kind, text }: NewLesson,
): Promise<{ lesson: StoredLesson; isNews: boolean }> {
  const subject = subjectOf({ kind, text: hideKeys(text) })
  const earlier = (await store.lessons.of(workspace, Date.now())).find((each) => subjectOf(each) === subject)
  const lesson = await store.lessons.put(workspace, { kind, text }, Date.now(), earlier?.id)
  return { lesson, isNews: lesson.text !== earlier?.text }
}

/** Keeps what was learned in a session, and tells the user. */
export async function learn(
  engine: Engine,
  { id, workspace }: { id: string; workspace: string },
  lessons: readonly NewLesson[],
): Promise<void> {
  if (!(await isLearning(engine, workspace))) return
  const texts: string[] = []
  for (const each of lessons) {
    const { lesson, isNews } = await keepLesson(engine, workspace, each)
    if (isNews) texts.push(lesson.text)
  }
  if (texts.length > 0) engine.hub.emit(id, { type: 'learned', texts })
}

/** For an attempt that passed after failed ones. */
export async function learnFix(
  engine: Engine,
  task: { id: string; workspace: string; check: string | undefined },
  subtask: Subtask,
  passed: Attempt,
): Promise<void> {
  const { store } = engine
  const ledger = await store.sessions.ledger(passed.session_id)
  if (!ledger) return
  const changed = await store.tasks.files(ledger)
  const all = await store.tasks.files(ownLedger(ledger.session_id, ledger.turn))
  const text = describeFix({
    failed: subtask.attempts.filter(({ failure }) => failure !== null),
    passed,
    check: task.check,
    paths: changed.map(({ path }) => path),
    own: all.flatMap(({ path, kind }) => (kind === 'create' ? [] : path)),
  })
  if (text) await learn(engine, task, [{ kind: 'fix', text }])
}
