import { SquareArrowOutUpRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../../ui/button'
import { showError } from '../../ui/errors'
import { spellPath } from '../../ui/hidden-characters'
import { openChanged } from './net-changes'
import { isOnDisk, type TurnFile } from './turn-files'

export function OpenChanged({ file }: { file: Omit<TurnFile, 'uncertain'> }): ReactNode {
  if (!isOnDisk(file)) return null
  return (
    <IconButton
      icon={SquareArrowOutUpRight}
      label={`Open ${spellPath(file.path)}`}
      onClick={() => openChanged(file.changes).catch(showError)}
    />
  )
}
