import { type Notice, sentText, type UserBody } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { brief, modeNews } from '../../agent/briefing'
import type { Transcript } from '../../agent/transcript'
import { hideKeys } from '../../known-keys'
import type { ProcessRuntime } from '../../processes/runtime'
import type { Skill } from '../../skills/catalog'
import { SKILL_TOOL } from '../../skills/loaded'
import { hasOwnSkillTool } from '../../tools/skill'
import type { WorkspaceConfig } from '../configs'
import type { Engine } from '../engine'
import { isJudge } from '../history/kinds'
import { learnKeys } from '../learn-keys'
import { offerLessons } from '../learning/lessons'
import type { Assignment } from '../work'
import { FolderInstructions } from './folder-instructions'
import type { TurnHooks } from './hooks'
import { TurnModels } from './models'
import { ignoredSettings, processSwitch, processWarnings, sessionStart, userMessage } from './notices'
import { readerFor } from './reader'

const NO_SKILL_TOOL = `This process has its own tool named ${SKILL_TOOL}, so the model cannot load skills. You can still call one with /NAME.`

/** What a turn is for. With neither `message` nor `compact`, it goes on from where the last one ended. */
export interface Opening {
  message?: UserBody
  compact?: { focus?: string }
  assignment?: Assignment
}

interface OpeningScope {
  session: Session
  setup: WorkspaceConfig
  hooks: TurnHooks
  models: TurnModels
  process?: ProcessRuntime
}

/** Stores the turn's message between the news that goes before and after it. Gives the system text. */
export async function openTurn(
  engine: Engine,
  scope: OpeningScope & { skills: readonly Skill[] },
  transcript: Transcript,
  { message, assignment }: Opening,
): Promise<string> {
  const { session, setup, hooks } = scope
  const { id, workspace } = session
  const earlier = await engine.store.sessions.briefing(id)
  const judges = isJudge(session)
  const reader = readerFor(
    engine,
    session,
    { models: scope.models, setup: async () => setup },
    assignment?.ledger.session_id,
  )
  const { bundled = [], excluded = [] } = scope.process?.tools ?? {}
  const isDisplaced = hasOwnSkillTool(bundled)
  const skills = isDisplaced || excluded.includes(SKILL_TOOL) ? [] : scope.skills
  const { briefing, news } = await brief(reader, earlier, judges ? undefined : { home: engine.home, skills })
  news.push(...(await FolderInstructions.of(transcript.messages).changes(reader)))
  const lessons = earlier || judges || !setup.config.learning ? '' : await offerLessons(engine, workspace)
  if (!earlier)
    briefing.system = [briefing.system, lessons, assignment?.role.trim()].filter(Boolean).join('\n\n')
  await learnKeys(engine, scope, message ? sentText(message) : '')

  let additions: Notice[] = []
  // A child's messages are not the user's, so they are nothing to these hooks.
  if (!assignment) {
    if (!earlier) news.push(...(await sessionStart(hooks)))
    if (message) additions = await userMessage(hooks, message)
    briefing.process = scope.process?.definition.name
    if (earlier && earlier.process !== briefing.process) news.push(processSwitch(briefing.process))
    if (isDisplaced && scope.skills.length > 0 && earlier?.process !== briefing.process)
      news.push({ role: 'notice', text: NO_SKILL_TOOL, warning: true })
    const said = engine.interactive ? transcript.history : []
    news.push(...ignoredSettings(setup, said), ...processWarnings(scope.process, said))
    news.push(...modeNews(session, transcript.news))
  }
  for (const notice of news) await transcript.append(notice)
  await engine.store.sessions.saveBriefing(id, briefing)
  if (message) await transcript.append(message, { opensTurn: true })
  // After the message, so that a rewind takes them back with it.
  for (const notice of additions) await transcript.append(notice)
  return hideKeys(briefing.system)
}
