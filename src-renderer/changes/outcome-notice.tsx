import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '@shared/words'
import { Button, IconButton } from '../ui/button'
import { Callout, Loading } from '../ui/feedback'
import { spellPath } from '../ui/hidden-characters'
import { ACTIONS, countFiles } from './looks'
import { NotCovered } from './not-covered'
import { ReverseButton } from './reverse-button'
import { type Applied, dismissOutcome, openPreview, type Reversal, useChanges } from './store'

/** How the latest undo or redo went. */
export function OutcomeNotice(): ReactNode {
  const outcome = useChanges((state) => state.outcome)
  const reversing = useChanges((state) => state.reversing)
  if (!outcome) return reversing && <Loading>{ACTIONS[reversing].doing}</Loading>
  return (
    <div className="outcome">
      {'error' in outcome ? <Failure {...outcome} /> : <Success {...outcome} />}
      <IconButton icon={X} label="Dismiss" onClick={dismissOutcome} />
    </div>
  )
}

function Failure({ error, ...reversal }: Reversal & { error: string }): ReactNode {
  const actions = (
    <>
      <ReverseButton {...reversal}>Try again</ReverseButton>
      <Button onClick={() => openPreview(reversal)}>Preview</Button>
    </>
  )
  return (
    <Callout tone="bad" actions={actions}>
      <p>The {reversal.action} failed.</p>
      <p className="outcome-error">{error}</p>
    </Callout>
  )
}

function Success({ result, kept, ...reversal }: Reversal & Applied): ReactNode {
  const { status, files, uncertain, not_covered } = result
  const merged = files.filter((file) => file.merged).map(({ path }) => path)
  const done = `${ACTIONS[reversal.action].did} the changes${files.length > 0 ? ` to ${countFiles(files)}` : ''}.`
  const idle = kept?.size ? 'No file was changed.' : `There was nothing to ${reversal.action}.`
  const choose = uncertain.length > 0 && (
    <Button onClick={() => openPreview(reversal, { kept })}>Choose…</Button>
  )
  return (
    <Callout tone={uncertain.length > 0 ? 'warn' : 'info'} actions={choose}>
      <p>{status === 'nothing' ? idle : done}</p>
      {merged.length > 0 && <p>Later edits to {named(merged)} are kept.</p>}
      {uncertain.length > 0 && <p>Uncertain changes to {named(uncertain)} were left out.</p>}
      <NotCovered lines={not_covered} />
    </Callout>
  )
}

function named(paths: string[]): string {
  return paths.length > 2 ? counted(paths.length, 'file') : paths.map(spellPath).join(' and ')
}
