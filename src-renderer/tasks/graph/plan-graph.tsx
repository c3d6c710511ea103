import { Flag, Merge } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { type Look, LookIcon } from '../../ui/look'
import { BOX_HEIGHT, layOut, neighbour, type Point } from './layout'
import { withSynthesisWaits } from './synthesis-waits'
import './plan-graph.css'

const ARROW = 6
/** Of a box's width, for each character of its two lines. */
const PIXELS_A_CHARACTER = 4.8
const TAIL = 8

interface Marked {
  is_critical_path?: boolean
  is_synthesis?: boolean
}

export function marksOf({ is_critical_path, is_synthesis }: Marked): Look[] {
  return [
    ...(is_critical_path ? [{ icon: Flag, label: 'Critical' }] : []),
    ...(is_synthesis ? [{ icon: Merge, label: 'Synthesis' }] : []),
  ]
}

export interface PlanNode extends Marked {
  id: string
  depends_on: string[]
  name: string
  look: Look
}

interface PlanGraphProps {
  nodes: PlanNode[]
  selected: string | undefined
  onSelect(id: string): void
  label?: string
  /** It is one part of a longer page, which only the user's own moves may scroll. */
  inPage?: boolean
}

/** One tab stop. The arrow keys move the selection. */
export function PlanGraph({ nodes, selected, onSelect, label = 'Plan', inPage }: PlanGraphProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null)
  const [width, setWidth] = useState(0)
  useLayoutEffect(() => {
    const measure = (): void => setWidth(frame.current?.clientWidth ?? 0)
    const observer = new ResizeObserver(measure)
    if (frame.current) observer.observe(frame.current)
    measure()
    return () => observer.disconnect()
  }, [])
  useEffect(() => {
    const box = frame.current?.querySelector<HTMLElement>('[aria-selected="true"]')
    const hasFocus = frame.current?.contains(document.activeElement)
    if (hasFocus) box?.focus({ preventScroll: true })
    if (hasFocus || !inPage) box?.scrollIntoView({ block: 'nearest' })
  }, [selected, width, inPage])

  const drawn = withSynthesisWaits(nodes)
  const { boxes, edges, boxWidth, height } = layOut(drawn, width)
  const byId = new Map(drawn.map((node) => [node.id, node]))
  const isNear = ({ from, to }: { from: string; to: string }): boolean => from === selected || to === selected

  function onKeyDown(event: KeyboardEvent): void {
    const next = neighbour(boxes, selected ?? '', event.key)
    if (!next) return
    event.preventDefault()
    onSelect(next.id)
  }

  return (
    <div
      ref={frame}
      className="plan-graph"
      style={{ height }}
      role="listbox"
      aria-label={label}
      onKeyDown={onKeyDown}
    >
      <svg aria-hidden width="100%" height={height}>
        {edges
          .toSorted((a, b) => Number(isNear(a)) - Number(isNear(b)))
          .map((edge) => (
            <path key={`${edge.from}\n${edge.to}`} d={pathThrough(edge.points)} data-near={isNear(edge)} />
          ))}
      </svg>
      {boxes.map(({ id, x, y }) => {
        const node = byId.get(id)
        if (!node) return null
        const after = node.depends_on.flatMap((other) => byId.get(other)?.name ?? []).join(', ')
        const marks = marksOf(node)
        const marked = marks.map((mark) => mark.label).join(', ')
        return (
          <button
            key={id}
            type="button"
            role="option"
            aria-description={marked || undefined}
            aria-selected={id === selected}
            tabIndex={id === selected ? 0 : -1}
            title={[node.name, marked, after && `After ${after}`].filter(Boolean).join('\n')}
            data-tone={node.look.tone}
            style={{ left: x, top: y, width: boxWidth, height: BOX_HEIGHT }}
            onClick={() => onSelect(id)}
          >
            <span className="offscreen">{`${node.name} (${node.look.label})`}</span>
            <span className="node-name" aria-hidden>
              {shortened(node.name, boxWidth)}
            </span>
            <span className="node-status row hint" aria-hidden>
              <LookIcon look={node.look} />
              <span className="grow truncate">{node.look.label}</span>
              {marks.map((mark) => (
                <mark.icon key={mark.label} className="accent" />
              ))}
            </span>
          </button>
        )
      })}
    </div>
  )
}

/** Long ids often differ only at their end, so it is the middle that goes. */
function shortened(name: string, boxWidth: number): string {
  const characters = [...name]
  const room = Math.floor(boxWidth / PIXELS_A_CHARACTER)
  if (characters.length <= room + TAIL) return name
  return `${characters.slice(0, room - TAIL).join('')}…${characters.slice(-TAIL).join('')}`
}

/** Each bend leaves and arrives upright. The end has an arrowhead. */
function pathThrough(points: Point[]): string {
  const line = points.map(([x, top], index) => {
    const [fromX, fromY] = points[index - 1] ?? []
    if (fromY === undefined) return `M${x} ${top}`
    const y = index === points.length - 1 ? top - ARROW : top
    return `C${fromX} ${y} ${x} ${fromY} ${x} ${y}`
  })
  return `${line.join('')}v${ARROW - 1}m-3.5 -4l3.5 4l3.5 -4`
}
