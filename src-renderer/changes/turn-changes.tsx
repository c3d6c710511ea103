import { callKey, REVIEW } from '@shared/change-origin'
import type { Change } from '@shared/changes'
import { ChevronRight, CircleHelp, ScanEye } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { counted } from '@shared/words'
import { lookOf } from '../conversation/tools'
import { Button } from '../ui/button'
import { Revealed } from '../ui/revealed'
import { byMaker, type CallGroup, type TurnGroup } from './groups'
import { countFiles, describeChange, KindIcon, nounFor, PathName, rivalsOf, UNCERTAIN } from './looks'
import { NotCovered } from './not-covered'
import { GroupActions, PreviewIcon, ReverseIcon } from './reverse-button'
import { viewChange } from './store'
import { OpenChanged } from './turn/open-changed'

/** Deleting a big folder is one change for each file in it. */
const ROWS_AT_ONCE = 100
const MOST_UNFOLDED = 6

const FILE_TOOL_VERBS = new Map([
  ['move_file', 'Move'],
  ['delete_file', 'Delete'],
])

export function TurnChanges({ group }: { group: TurnGroup }): ReactNode {
  const { turn, calls } = group
  return (
    <section className="turn-changes" aria-label={`Turn ${turn}`}>
      <header className="row">
        <h3 className="grow truncate section-label">Turn {turn}</h3>
        <GroupActions group={group} scope={{ turn }} name={`turn ${turn}`} noun="turn" />
      </header>
      <CallsByMaker calls={calls} />
    </section>
  )
}

export function CallsByMaker({ calls }: { calls: CallGroup[] }): ReactNode {
  const parts = useMemo(() => byMaker(calls), [calls])
  return parts.map((part, index) =>
    part.maker ? (
      <div key={index} className="made-by" role="group" aria-label={part.maker.name}>
        <div className="row">
          <h4 className="grow truncate" title={part.maker.name}>
            <Revealed text={part.maker.name} />
          </h4>
          <GroupActions group={part} {...part.maker} />
        </div>
        <div className="call-group-body">
          <Calls calls={part.calls} />
        </div>
      </div>
    ) : (
      <Calls key={index} calls={part.calls} />
    ),
  )
}

export function Calls({ calls }: { calls: CallGroup[] }): ReactNode {
  return (
    <Rows items={calls}>
      {(call) =>
        call.tool !== REVIEW && (call.title !== null || call.changes.length > 1) ? (
          <CallRow key={callKey(call.turn, call.callId)} group={call} />
        ) : (
          call.changes.map((change) => <ChangeRow key={change.id} change={change} />)
        )
      }
    </Rows>
  )
}

function Rows<Item>({ items, children }: { items: Item[]; children(item: Item): ReactNode }): ReactNode {
  const [limit, setLimit] = useState(ROWS_AT_ONCE)
  return (
    <>
      <ul>{items.slice(0, limit).map(children)}</ul>
      {items.length > limit && (
        <Button look="quiet" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of {items.length.toLocaleString('en-US')}
        </Button>
      )}
    </>
  )
}

function CallRow({ group }: { group: CallGroup }): ReactNode {
  const { turn, callId, changes, notCovered } = group
  const [choice, setChoice] = useState<boolean | null>(null)
  const isOpen = choice ?? changes.length <= MOST_UNFOLDED
  const title = group.title ?? fileToolTitle(group)
  const ToolIcon = lookOf(group.tool).icon
  const name = (
    <span className="path-name truncate">
      <Revealed text={title} />
    </span>
  )
  return (
    <li className="call-group" data-undone={changes.length > 0 && group.undone === changes.length}>
      <div className="row">
        {changes.length > 0 ? (
          <button
            className="list-item"
            aria-expanded={isOpen}
            title={title}
            onClick={() => setChoice(!isOpen)}
          >
            <ChevronRight className="fold-chevron" />
            {name}
          </button>
        ) : (
          <p className="list-item" title={title}>
            <ToolIcon />
            {name}
          </p>
        )}
        <GroupActions group={group} scope={{ turn, call: callId }} name={title} />
      </div>
      <div className="call-group-body">
        <CallNote group={group} />
        <NotCovered lines={notCovered} />
        {isOpen && <Rows items={changes}>{(change) => <ChangeRow key={change.id} change={change} />}</Rows>}
      </div>
    </li>
  )
}

function CallNote({ group: { changes, title, tool, uncertain, undone } }: { group: CallGroup }): ReactNode {
  const certain = changes.filter(({ certainty }) => certainty !== 'uncertain')
  return (
    <>
      {changes.length === 0 && <p className="hint">No changes recorded</p>}
      {certain.length > 0 && (
        <p className="hint">
          {countFiles(certain)}
          {title !== null && ` seen during this ${nounFor(tool)}`}
          {undone > 0 && undone < changes.length && ', partly undone'}
        </p>
      )}
      {uncertain > 0 && (
        <p className="hint" title={UNCERTAIN}>
          <span className="warn">{counted(uncertain, 'uncertain change')}</span> from the background or after
          a crash, perhaps your own
        </p>
      )}
    </>
  )
}

/** A file tool makes several changes when it moves something, or deletes a folder. */
function fileToolTitle({ tool, changes }: CallGroup): string {
  const deleted = changes.filter(({ kind }) => kind === 'delete').map(({ path }) => path)
  const verb = FILE_TOOL_VERBS.get(tool)
  if (!verb || deleted.length === 0) return `Use ${tool}`
  return `${verb} ${deleted.reduce((top, path) => (path.length < top.length ? path : top))}`
}

function ChangeRow({ change }: { change: Change }): ReactNode {
  const { id, path, entry, tool, undone, certainty } = change
  const reversal = { action: undone ? 'redo' : 'undo', scope: { change: id } } as const
  const isUncertain = certainty === 'uncertain'
  const description = `${describeChange(change)}${isUncertain ? ' (uncertain)' : ''}${undone ? ' (undone)' : ''}`
  const rivals = rivalsOf(change)
  const name = tool === REVIEW ? `your revert in ${path}` : path
  return (
    <li className="change row" data-undone={undone}>
      <button
        className="list-item"

        title={description}
        onClick={() => viewChange(id)}
      >
        {tool === REVIEW ? <ScanEye /> : <KindIcon {...change} />}
        <PathName path={path} entry={entry} spoken={description} />
        {tool === REVIEW && <span className="badge">Your revert</span>}
        {rivals && <span className="truncate hint">{rivals}</span>}
        {isUncertain && <CircleHelp className="warn" />}
      </button>
      <span className="on-hover row">
        <OpenChanged file={{ ...change, changes: [change] }} />
        <PreviewIcon {...reversal} name={name} />
      </span>
      <ReverseIcon {...reversal} name={name} />
    </li>
  )
}
