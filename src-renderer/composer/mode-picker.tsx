import type { PermissionMode } from '@shared/permissions'
import { ToggleGroup } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { SandboxIndicator } from '../permissions/sandbox'
import { MODES } from '../settings/modes'
import { choose } from './choices'

/** Arrow keys only move the focus, so that passing over a mode does not switch a running turn to it. */
export function ModePicker({ mode }: { mode: PermissionMode | undefined }): ReactNode {
  const [pointedAt, setPointedAt] = useState<PermissionMode | null>(null)
  const explained = MODES.find(({ id }) => id === (pointedAt ?? mode))
  return (
    <div className="mode-picker row">
      <ToggleGroup.Root
        type="single"
        className="segmented"
        role="radiogroup"
        aria-label="Permission mode"
        value={mode ?? ''}
      >
        {MODES.map(({ id, label, explanation }) => (
          <ToggleGroup.Item
            key={id}
            value={id}
            title={explanation}
            onClick={() => choose({ permission_mode: id })}
            onPointerEnter={() => setPointedAt(id)}
            onPointerLeave={() => setPointedAt(null)}
            onFocus={() => setPointedAt(id)}
            onBlur={() => setPointedAt(null)}
          >
            {label}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
      <span className="grow hint" aria-hidden>
        {explained?.explanation}
      </span>
      <SandboxIndicator />
    </div>
  )
}
