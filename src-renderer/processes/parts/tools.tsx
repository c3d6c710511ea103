import type { ProcessDefinition } from '@shared/process-definition'
import type { BundledTool } from '@shared/processes'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Callout } from '../../ui/feedback'
import { Revealed } from '../../ui/revealed'
import { ShownFile } from '../../ui/shown-file'
import { Fact, Section } from './section'

const EFFECTS: Record<BundledTool['effects'][number], string> = {
  reads: 'Reads files',
  writes: 'Writes files',
  runs: 'Runs programs',
  network: 'Uses the network',
}

interface ToolsProps {
  policy: ProcessDefinition['tools'] | undefined
  bundled: BundledTool[]
  /** Their code is unfolded. */
  open?: boolean
}

export function Tools({ policy, bundled, open = false }: ToolsProps): ReactNode {
  const { required = [], excluded = [] } = policy ?? {}
  const hasPolicy = required.length + excluded.length > 0
  if (!hasPolicy && bundled.length === 0) return null
  const hint = 'Bundled tools run as you, outside the sandbox. Their effects are the author’s claim.'
  return (
    <Section title="Tools" hint={bundled.length > 0 ? hint : undefined}>
      {hasPolicy && (
        <dl className="facts">
          <Fact name="Required" text={required.join(', ')} mono />
          <Fact name="Excluded" text={excluded.join(', ')} mono />
        </dl>
      )}
      {bundled.map((tool) => (
        <Tool key={tool.file} tool={tool} open={open} />
      ))}
    </Section>
  )
}

function Tool({ tool, open }: { tool: BundledTool; open: boolean }): ReactNode {
  const { file, name, description, effects, code, unavailable } = tool
  return (
    <div className="bundled-tool stack" role="group" aria-label={`Tool ${name ?? file}`}>
      <div className="row">
        <h3 className="mono grow verbatim">
          <Revealed text={name ?? file} />
        </h3>
        {unavailable === null && effects.length === 0 && <span className="badge">Claims no effects</span>}
        {unavailable === null &&
          effects.map((effect) => (
            <span key={effect} className={`badge ${effect === 'reads' ? '' : 'warn'}`}>
              {EFFECTS[effect]}
            </span>
          ))}
        {unavailable !== null && <span className="badge">Unavailable</span>}
      </div>
      {description && (
        <p className="soft verbatim">
          <Revealed text={description} />
        </p>
      )}
      {unavailable !== null && (
        <Callout tone="warn">
          <Revealed text={unavailable} />
        </Callout>
      )}
      <Code summary="Code" path={file} text={code} open={open} />
    </div>
  )
}

/** Drawn only once it is unfolded, as a package may have much of it. */
export function Code({
  summary,
  path,
  text,
  open,
}: {
  summary: ReactNode
  path: string
  text: string | null
  open: boolean
}): ReactNode {
  const [isOpen, setOpen] = useState(open)
  return (
    <details
      className="advanced code-fold"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary className="row hint">
        <ChevronRight /> {summary}
      </summary>
      {isOpen && <CodeFile path={path} text={text} />}
    </details>
  )
}

export function CodeFile({ path, text }: { path: string; text: string | null }): ReactNode {
  const language = /\.([cm]?[jt]s|json)$/i.test(path) ? 'typescript' : undefined
  return <ShownFile path={path} text={text} language={language} />
}
