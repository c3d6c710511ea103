import type { NetChange } from '@shared/changes'
import { counted } from '@shared/words'
import { type ReactNode, useMemo, useState } from 'react'
import { Button } from '../../ui/button'
import { DiffCount, type LineCount } from '../../ui/diff-count'
import { spellPath } from '../../ui/hidden-characters'
import { actionFor, type TurnGroup } from '../groups'
import { ACTIONS, countPaths, KindIcon, PathName, UNCERTAIN, UndoneBadge, VERBS } from '../looks'
import { NotCovered } from '../not-covered'
import { PreviewIcon, ReverseButton } from '../reverse-button'
import { useChanges, viewTurn } from '../store'
import { useNetChanges } from './net-changes'
import { OpenChanged } from './open-changed'
import { filesOf, type TurnFile } from './turn-files'
import '../changes.css'
import './turn-summary.css'

const FOLDED_FILES = 5
/** Past these, the list goes on in the turn's dialog, and no lines are counted. */
const LISTED_FILES = 50

/** Ends a turn in the conversation: its files, and the way back. */
export function TurnSummary({ turn }: { turn: number }): ReactNode {
  const group = useChanges(({ groups }) => groups.turns.find((each) => each.turn === turn))
  return group && <Summary group={group} />
}

function Summary({ group }: { group: TurnGroup }): ReactNode {
  const { turn, calls, changes } = group
  const all = useMemo(() => filesOf(changes), [changes])
  const first = useMemo(() => all.slice(0, LISTED_FILES), [all])
  const nets = useNetChanges(first)
  const [isUnfolded, setUnfolded] = useState(false)
  const rows = first.map((file, index) => ({ file, net: nets[index] })).filter(({ net }) => !net?.unchanged)
  const files = [...rows.map(({ file }) => file), ...all.slice(LISTED_FILES)]
  if (files.length === 0) return null

  const total = all.length <= LISTED_FILES ? totalOf(nets) : undefined
  const folds = files.length > FOLDED_FILES + 1
  const notCovered = [...new Set(calls.flatMap((call) => call.notCovered))]
  return (
    <div className="turn-summary" role="group" aria-label={`Files of turn ${turn}`}>
      <div className="turn-summary-line row">
        <span className="truncate">{countPaths(files)} changed</span>
        {total && <DiffCount {...total} />}
        <UndoneBadge group={group} />
        <span className="grow" />
        <TurnActions group={group} />
      </div>
      <ul>
        {rows.slice(0, folds && !isUnfolded ? FOLDED_FILES : undefined).map(({ file, net }) => (
          <FileRow key={file.path} turn={turn} file={file} net={net} />
        ))}
      </ul>
      {folds && (
        <div className="turn-summary-more row">
          <Button look="quiet" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
            {isUnfolded ? 'Show fewer' : `Show ${(rows.length - FOLDED_FILES).toLocaleString('en-US')} more`}
          </Button>
          {files.length > rows.length && (
            <Button look="quiet" onClick={() => viewTurn({ turn })}>
              See all {counted(files.length, 'path')}…
            </Button>
          )}
        </div>
      )}
      <NotCovered lines={notCovered} open={notCovered.length === 1} />
    </div>
  )
}

/** Undefined until each file is counted, and where none has lines. */
function totalOf(nets: (NetChange | undefined)[]): LineCount | undefined {
  const counts = nets.flatMap((net) => net?.lines ?? [])
  if (nets.includes(undefined) || counts.length === 0) return undefined
  return counts.reduce((sum, { added, removed, approximate }) => ({
    added: sum.added + added,
    removed: sum.removed + removed,
    approximate: sum.approximate ?? approximate,
  }))
}

function TurnActions({ group }: { group: TurnGroup }): ReactNode {
  const action = actionFor(group)
  const scope = { turn: group.turn }
  const name = `the files of turn ${group.turn}`
  const button = (each: typeof action): ReactNode => (
    <ReverseButton
      look="quiet"
      icon={ACTIONS[each].icon}
      aria-label={`${ACTIONS[each].label} ${name}`}
      action={each}
      scope={scope}
    >
      {ACTIONS[each].label}
    </ReverseButton>
  )
  return (
    <>
      <PreviewIcon action={action} scope={scope} name={name} />
      {action === 'undo' && group.undone > 0 && button('redo')}
      {button(action)}
    </>
  )
}

function FileRow({ turn, file, net }: { turn: number; file: TurnFile; net?: NetChange }): ReactNode {
  const { path, entry, kind, undone, uncertain } = file
  const description = `${spellPath(path)}, ${VERBS[kind].toLowerCase()}${undone ? ' (undone)' : ''}`
  return (
    <li className="change row" data-undone={undone}>
      <button
        className="list-item"
        title={`${description}. Show the diff`}
        onClick={() => viewTurn({ turn, path })}
      >
        <KindIcon {...file} />
        <PathName path={path} entry={entry} spoken={`Show the diff of ${description}`} />
        {uncertain && (
          <span className="badge warn" title={UNCERTAIN}>
            Uncertain
          </span>
        )}
        {net?.lines && <DiffCount {...net.lines} />}
      </button>
      <OpenChanged file={file} />
    </li>
  )
}
