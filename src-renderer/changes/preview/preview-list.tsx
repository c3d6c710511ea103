import { File, SquareTerminal } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { KindIcon, PathName } from '../looks'
import { usePathFilter } from '../path-filter'
import { PathList } from '../path-list'
import type { PlannedPath } from '../plan'
import { awaitsChoice, type Choices, isTicked, stateOf, tick, withContents } from './choices'

const EFFECTS = { create: 'Bring back', modify: 'Change', delete: 'Delete' }
const CONFLICTS = { open: 'Conflict', moved: 'Conflict', keep: 'Keep mine', restore: 'Restore', edit: 'Edit' }

interface PreviewListProps {
  paths: PlannedPath[]
  shown: PlannedPath
  choices: Choices
  onShow(planned: PlannedPath): void
  onChoose(choices: Choices): void
}

export function PreviewList({ paths, shown, choices, onShow, onChoose }: PreviewListProps): ReactNode {
  const [listed, filter] = usePathFilter(paths)
  const hasSeen = useMemo(() => paths.some(({ file }) => file?.certainty === 'seen_during'), [paths])
  const { all, some } = useMemo(() => {
    const sound = listed.filter(({ damaged }) => !damaged)
    const ticked = sound.filter((planned) => isTicked(planned, choices)).length
    return { all: ticked > 0 && ticked === sound.length, some: ticked > 0 }
  }, [listed, choices])

  return (
    <div className="split-list">
      <div className="row">
        <input
          type="checkbox"
          aria-label="Include all that are listed"
          checked={all}
          ref={(box) => {
            if (box) box.indeterminate = some && !all
          }}
          onChange={() => onChoose(tick(choices, listed, !some))}
        />
        {filter}
      </div>
      <PathList items={listed} shown={shown} onShow={onShow}>
        {(planned, tabIndex) => {
          const { path, file, damaged } = planned
          const ticked = isTicked(planned, choices)
          const fate = fateOf(planned, choices)
          const isSeen = file?.certainty === 'seen_during'
          const isUrgent = damaged || awaitsChoice(planned, choices) || planned.uncertain !== 'none'
          const description = `${path}: ${fate}${isSeen ? ', seen during a command or tool call' : ''}`
          return (
            <>
              <input
                type="checkbox"
                aria-label={`Include ${path}`}
                tabIndex={tabIndex}
                checked={ticked}
                disabled={damaged}
                onChange={() => onChoose(tick(choices, withContents(paths, planned), !ticked))}
              />
              <button
                className="list-item"
                tabIndex={tabIndex}
                aria-current={planned === shown}

                title={description}
                data-left-out={!ticked}
                onClick={() => onShow(planned)}
              >
                {file ? <KindIcon {...file} /> : <File />}
                <PathName path={path} entry={file?.entry} spoken={description} />
                {isSeen && <SquareTerminal />}
                <span className={isUrgent ? 'badge warn' : 'fate hint'} aria-hidden>
                  {fate}
                </span>
              </button>
            </>
          )
        }}
      </PathList>
      {hasSeen && (
        <p className="legend row hint">
          <SquareTerminal /> Seen during a command or tool call
        </p>
      )}
    </div>
  )
}

function fateOf(planned: PlannedPath, choices: Choices): string {
  const { path, file, conflict, damaged, uncertain } = planned
  if (damaged) return 'Damaged'
  if (conflict) return CONFLICTS[stateOf(conflict, choices)]
  if (uncertain === 'some' && !choices.included.has(path) && isTicked(planned, choices))
    return 'Partly uncertain'
  if (!isTicked(planned, choices)) return uncertain === 'all' ? 'Uncertain' : 'Leave'
  if (!file) return 'No change'
  return file.merged ? 'Merge' : EFFECTS[file.kind]
}
