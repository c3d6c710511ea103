import { KEPT_DAYS, type Learning, type Lesson } from '@shared/lessons'
import { allItems } from '@shared/page'
import type { Settings } from '@shared/settings'
import { Lightbulb } from 'lucide-react'
import { type ReactNode, useCallback, useEffect, useRef } from 'react'
import { call } from '../client/call'
import { ConfigProblems } from '../settings/config-problems'
import { showError } from '../ui/errors'
import { Callout, Failed, Loading, Placeholder } from '../ui/feedback'
import { folderName } from '../ui/format'
import { useRequest } from '../ui/use-request'
import { useWorkspaces, workspaceInReach } from '../workspaces/store'
import { LessonForm } from './lesson-form'
import { LessonRow } from './lesson-row'
import { useLearned } from './store'
import './learned.css'

/** The open workspace's lessons. With none open, those of all. */
export function LearnedPage({ settings }: { settings: Settings }): ReactNode {
  const workspace = useWorkspaces(workspaceInReach)
  const { revision } = useLearned()
  const { run, value, error } = useRequest<[Lesson[], Learning]>()
  const [lessons, learning] = value ?? []
  const list = useRef<HTMLDivElement>(null)
  const reload = useCallback(
    () =>
      run(() =>
        Promise.all([
          allItems((page) => call('lessons.list', { workspace, ...page })),
          call('lessons.status', { workspace }),
        ]),
      ),
    [run, workspace],
  )
  // The settings are loaded anew when the window gets the focus, and a terminal may have learned meanwhile.
  useEffect(reload, [reload, revision, settings])

  function remove(id: number): void {
    // The button is about to go.
    list.current?.focus({ preventScroll: true })
    call('lessons.delete', { id }).finally(reload).catch(showError)
  }

  return (
    <div className="learned modal-body stack">
      <h3 className="truncate">Learned{workspace !== undefined && ` in ${folderName(workspace)}`}</h3>
      <p className="hint">
        New sessions and tasks are told your lasting preferences and corrections, and what fixed a failure.
        Nothing is learned from files or pages. A lesson that is not used for {KEPT_DAYS} days is deleted.
      </p>
      {settings.problem ? (
        <ConfigProblems settings={settings} />
      ) : (
        learning && <LearningSwitch learning={learning} onChanged={reload} />
      )}
      {workspace !== undefined && (
        <LessonForm
          label="New lesson"
          action="Add"
          onSave={(text) => call('lessons.add', { workspace, text }).then(reload)}
        />
      )}
      <div ref={list} className="lessons stack" tabIndex={-1}>
        {error && <Failed title="The lessons did not load" error={error} retry={reload} />}
        {!lessons && !error && <Loading>Loading…</Loading>}
        {lessons?.length === 0 && (
          <Placeholder icon={Lightbulb} title="Nothing learned yet">
            Say what should last in a conversation, such as “Always use tabs” or “No, use pnpm, not npm”, and
            it appears here.
          </Placeholder>
        )}
        {lessons && lessons.length > 0 && (
          <ul className="boxed-list" aria-label="Lessons">
            {lessons.map((lesson) => (
              <LessonRow
                key={lesson.id}
                lesson={lesson}
                showsFolder={workspace === undefined}
                onSave={(text) => call('lessons.edit', { id: lesson.id, text }).then(reload)}
                onDelete={() => remove(lesson.id)}
              />
            ))}
          </ul>
        )}
      </div>
    </div>
  )
}

function LearningSwitch({ learning, onChanged }: { learning: Learning; onChanged(): void }): ReactNode {
  return (
    <>
      <label className="learning-switch row">
        <input
          type="checkbox"
          checked={learning.on}
          onChange={({ target }) =>
            void call('lessons.switch', { on: target.checked }).then(onChanged, showError)
          }
        />
        Learn and use lessons <span className="hint">(one switch for all workspaces)</span>
      </label>
      {learning.on && !learning.here && (
        <Callout tone="info">This workspace’s own config switches learning off.</Callout>
      )}
    </>
  )
}
