import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { call } from '../../client/call'
import { Failed, Loading } from '../../ui/feedback'
import { lazyModule } from '../../ui/lazy-module'
import { useRequest } from '../../ui/use-request'
import { PageHeader } from '../page-header'
import { isEditable } from '../words'
import { type Draft, readDraft } from './drafts'

const TEMPLATE_NAME = 'my-process'

const editor = lazyModule(() => import('./editor'))

/** `name` is null for a new process, and changes when a save gives it another. */
export function EditorPage({ name }: { name: string | null }): ReactNode {
  const { module, error: moduleError } = editor.useModule()
  const { run, value: draft, error } = useRequest<Draft>()
  const load = (): void => run(async () => readDraft(name) ?? freshDraft(name))
  const onOpen = useEffectEvent(load)
  useEffect(() => onOpen(), [])

  if (module && draft) return <module.Editor name={name} opened={draft} />
  const problem = moduleError ?? error
  return (
    <>
      <PageHeader title={name ?? 'New process'} />
      {problem ? (
        <Failed
          title="The editor did not open"
          error={problem}
          retry={moduleError ? () => location.reload() : load}
        />
      ) : (
        <Loading>Loading the editor…</Loading>
      )}
    </>
  )
}

async function freshDraft(name: string | null): Promise<Draft> {
  if (name === null) {
    const { text } = await call('authoring.template', { name: TEMPLATE_NAME })
    return { text, base: text, replaces: null }
  }
  // Without a workspace, whose own process of this name would hide the user's.
  const process = await call('processes.get', { name })
  return { text: process.text, base: process.text, replaces: isEditable(process) ? name : null }
}
