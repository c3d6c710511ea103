import { useRef, useState } from 'react'
import { call, hasCode } from '../../client/call'
import { showError } from '../../ui/errors'
import { useRequest } from '../../ui/use-request'
import { noteChangedProcesses } from '../changed'
import { renameEditorPage } from '../store'
import { isEditable } from '../words'
import { type Draft, isEdited, keepDraft, vacate } from './drafts'

/** The file is no longer what was opened. `theirs` is null where it is gone. */
export interface Conflict {
  name: string
  theirs: string | null
}

interface Editing {
  draft: Draft
  saving: boolean
  error: string | undefined
  conflict: Conflict | null
  edit: (text: string) => void
  save: () => void
  /** From now on, the edits count as made to the file as it is. */
  rebase: (conflict: Conflict) => void
  closeConflict: () => void
}

export function useDraft(name: string | null, opened: Draft): Editing {
  const [draft, setDraft] = useState(opened)
  // The user may type on while a save is under way.
  const latest = useRef({ name, draft })
  const underWay = useRef<Promise<void> | null>(null)
  const [conflict, setConflict] = useState<Conflict | null>(null)
  const { run, reset, pending, error } = useRequest<void>()

  function change(patch: Partial<Draft>): void {
    const next = { ...latest.current.draft, ...patch }
    latest.current.draft = next
    setDraft(next)
    if (!keepDraft(latest.current.name, next))
      showError('The window has no room to keep what you typed. Save it before you leave this screen.')
  }

  async function write(): Promise<void> {
    const { text, base, replaces } = latest.current.draft
    try {
      const saved = await call('authoring.save', {
        text,
        replaces: replaces === null ? undefined : { name: replaces, text: base },
      })
      vacate(saved.name, latest.current.name)
      renameEditorPage(latest.current.name, saved.name)
      latest.current.name = saved.name
      change({ base: saved.text, replaces: saved.name })
      noteChangedProcesses()
    } catch (failure) {
      if (replaces === null || !hasCode(failure, 'stale_file')) throw failure
      setConflict({ name: replaces, theirs: await ownText(replaces) })
    }
  }

  return {
    ...{ draft, conflict, error, saving: pending },
    edit(text) {
      change({ text })
      if (error) reset()
    },
    save() {
      // Each save names the text that it replaces, so it waits for the one before, and fails with that.
      const saving =
        underWay.current?.then(() => (isEdited(latest.current.draft) ? write() : undefined)) ?? write()
      underWay.current = saving
      run(() => saving.finally(() => underWay.current === saving && (underWay.current = null)))
    },
    rebase({ theirs }) {
      change(theirs === null ? { base: '', replaces: null } : { base: theirs })
      setConflict(null)
    },
    closeConflict: () => setConflict(null),
  }
}

async function ownText(name: string): Promise<string | null> {
  try {
    const process = await call('processes.get', { name })
    return isEditable(process) ? process.text : null
  } catch (error) {
    if (hasCode(error, 'not_found')) return null
    throw error
  }
}
