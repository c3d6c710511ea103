import type { Deliverable } from '@shared/deliverables'
import type { Task } from '@shared/tasks'
import type { ReactNode } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { NotLoaded } from '../ui/lazy-component'
import { lazyModule } from '../ui/lazy-module'
import { LookIcon } from '../ui/look'
import { RevealedPath } from '../ui/revealed'
import { LOOKS } from './looks'
import type { Deliverables } from './use-deliverables'
import './deliverables.css'

const pane = lazyModule(() => import('./deliverable-pane'))

interface DeliverablesTabProps {
  task: Task
  deliverables: Deliverables
  picked: string | undefined
  onPick(path: string): void
}

export function DeliverablesTab({ task, deliverables, picked, onPick }: DeliverablesTabProps): ReactNode {
  const { items, error, reload } = deliverables
  const { module, error: loadError } = pane.useModule()
  if (loadError) return <NotLoaded failure="The deliverables did not load" error={loadError} />
  if (error) return <Failed title="The deliverables did not load" error={error} retry={reload} />
  // Until the user picks one, the last that is written shows, as that is what the others lead up to.
  const selected =
    items?.find(({ path }) => path === picked) ??
    items?.findLast(({ state }) => state === 'written') ??
    items?.[0]
  if (!items || !selected || !module) return <Loading>Loading the deliverables…</Loading>
  return (
    <div className="deliverables">
      <ul aria-label="Deliverables">
        {items.map((item) => (
          <Item
            key={item.path}
            item={item}
            isSelected={item === selected}
            onSelect={() => onPick(item.path)}
          />
        ))}
      </ul>
      <module.DeliverablePane
        key={selected.path}
        task={task}
        deliverable={selected}
        onUse={() => onPick(selected.path)}
      />
    </div>
  )
}

function Item({
  item,
  isSelected,
  onSelect,
}: {
  item: Deliverable
  isSelected: boolean
  onSelect(): void
}): ReactNode {
  const look = LOOKS[item.state]
  return (
    <li>
      <button className="list-item" aria-current={isSelected} title={item.note} onClick={onSelect}>
        <LookIcon look={look} />
        <span className="grow">
          <span className="verbatim">
            <RevealedPath path={item.path} />
          </span>
          {item.note && (
            <span className="hint deliverable-note" dir="auto">
              {item.note}
            </span>
          )}
          <span className={`hint ${look.tone ?? ''}`}>{look.label}</span>
        </span>
      </button>
    </li>
  )
}
