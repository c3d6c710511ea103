import { NO_PROCESS } from '@shared/process-command'
import { isBroken, type ProcessDetail } from '@shared/processes'
import { messageOf } from '@shared/words'
import { Copy, Pencil, RefreshCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../../client/call'
import { Button, IconButton } from '../../ui/button'
import { useRequest } from '../../ui/use-request'
import { activateProcess } from '../active'
import { noteChangedProcesses } from '../changed'
import { useIsActive } from '../marks'
import { showOutcome } from '../outcome'
import { RemoveDialog } from '../remove-dialog'
import { openEditor, openInstall, useProcesses } from '../store'
import { canUpdate, isEditable, WHOSE } from '../words'

export function Actions({ process, processRef }: { process: ProcessDetail; processRef: string }): ReactNode {
  const { name, source, installed } = process
  const isActive = useIsActive(process)
  const [removing, setRemoving] = useState(false)
  const { run, pending } = useRequest<unknown>()

  function toggle(): void {
    if (pending) return
    useProcesses.setState({ outcome: null })
    run(() =>
      activateProcess(isActive ? NO_PROCESS : processRef).catch((error: unknown) =>
        showOutcome({ type: 'detail', name: processRef }, { tone: 'bad', lines: [messageOf(error)] }),
      ),
    )
  }

  return (
    <>
      {source.kind === 'user' && (
        <IconButton icon={Trash2} label="Remove…" onClick={() => setRemoving(true)} />
      )}
      {canUpdate(installed) && (
        <Button
          icon={RefreshCw}
          title="Fetches it again, and shows what would change"
          onClick={() => openInstall({ type: 'update', name, origin: installed })}
        >
          Update…
        </Button>
      )}
      {isEditable(process) && (
        <Button icon={Pencil} onClick={() => openEditor(name)}>
          Edit
        </Button>
      )}
      {(source.kind === 'built-in' || installed) && (
        <Button icon={Copy} onClick={() => openEditor(name)}>
          Edit a copy
        </Button>
      )}
      <Button
        look={isActive ? 'plain' : 'primary'}
        title={isActive ? undefined : 'For all sessions and new tasks in this workspace'}
        disabled={!isActive && isBroken(process)}
        aria-disabled={pending}
        onClick={toggle}
      >
        {isActive ? 'Stop using' : 'Use'}
      </Button>
      {removing && <RemoveProcess process={process} onClose={() => setRemoving(false)} />}
    </>
  )
}

function RemoveProcess({ process, onClose }: { process: ProcessDetail; onClose(): void }): ReactNode {
  const { name, source, overrides } = process

  async function remove(): Promise<void> {
    const { notes } = await call('packages.remove', { name })
    noteChangedProcesses()
    showOutcome({ type: 'list' }, { tone: 'info', lines: [`Removed ${name}.`, ...notes] })
  }

  return (
    <RemoveDialog name={name} path={source.folder ?? source.file ?? name} remove={remove} onClose={onClose}>
      <p className="soft">
        Tasks that began with it keep it, and what they wrote stays.
        {overrides && ` Loom goes back to ${WHOSE[overrides]} ${name}.`}
      </p>
    </RemoveDialog>
  )
}
