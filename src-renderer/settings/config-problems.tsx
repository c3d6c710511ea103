import type { Settings } from '@shared/settings'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout } from '../ui/feedback'
import { reloadConfig } from './reload'

export function ConfigProblems({ settings }: { settings: Settings | null }): ReactNode {
  const [dismissed, setDismissed] = useState('')
  if (settings?.problem) {
    const check = <Button onClick={() => reloadConfig().catch(showError)}>Check again</Button>
    return (
      <Callout tone="bad" actions={check}>
        <p>Loom cannot use its config until this is fixed:</p>
        {settings.problem}
      </Callout>
    )
  }
  const warnings = settings?.warnings.join('\n')
  if (!warnings || warnings === dismissed) return null
  return (
    <Callout tone="warn" actions={<Button onClick={() => setDismissed(warnings)}>Dismiss</Button>}>
      {warnings}
    </Callout>
  )
}
