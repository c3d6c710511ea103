import { deliverablesOf, type ProcessDefinition } from '@shared/process-definition'
import { ChevronRight, FileText } from 'lucide-react'
import type { ReactNode } from 'react'
import { Revealed, RevealedPath } from '../../ui/revealed'
import { unwrapped } from '../words'
import { Fact, Section } from './section'

interface Props {
  definition: ProcessDefinition
}

export function Deliverables({ definition }: Props): ReactNode {
  const deliverables = deliverablesOf(definition)
  if (deliverables.length === 0) return null
  return (
    <Section
      title="Deliverables"
      hint="A phase passes only if each of its files is in the workspace, and not empty."
    >
      <ul className="boxed-list deliverable-rows">
        {deliverables.map(({ path, note, phase }) => (
          <li key={path} className="row">
            <FileText />
            <p className="grow verbatim">
              <code>
                <RevealedPath path={path} />
              </code>{' '}
              <span className="hint">
                <Revealed text={note} />
              </span>
            </p>
            <span className="badge truncate" title={`From the phase ${phase}`}>
              {phase}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  )
}

export function Rules({ definition: { verification } }: Props): ReactNode {
  if (verification.rules.length === 0) return null
  return (
    <Section title="Rules">
      <ul className="boxed-list">
        {verification.rules.map(({ name, description, type, check, target, severity }, index) => (
          <li key={index} className="phase stack">
            <div className="row">
              <h3 className="grow verbatim">
                <Revealed text={name} />
              </h3>
              <span className={`badge ${severity === 'error' ? 'warn' : ''}`}>
                {severity === 'error' ? 'Fails the phase' : 'Is reported'}
              </span>
            </div>
            <dl className="facts">
              <Fact name="Asks for" text={description} />
              <Fact
                name={type === 'regex' ? 'Forbids' : 'Verifier'}
                text={type === 'regex' ? check : unwrapped(check)}
                mono={type === 'regex'}
              />
              <Fact name="Looks at" text={target === 'output' ? 'A phase’s answer' : 'A phase’s files'} />
            </dl>
          </li>
        ))}
      </ul>
    </Section>
  )
}

/** All the other words of a process that reach a model. */
export function Instructions({ definition, open }: Props & { open?: boolean }): ReactNode {
  const { persona, tool_guidance, workspace_analysis, planner_examples, replanning, memory } = definition
  const examples = planner_examples.flatMap(({ goal, subtasks }) => [
    goal,
    ...subtasks.map(({ id, description }) => `– ${id}: ${description}`),
  ])
  const kinds = memory.extract_types.map(({ type, description }) => `${type}: ${description}`)
  const facts = Object.entries({
    Persona: [persona],
    'On tools': [tool_guidance],
    'Looks for': [...workspace_analysis.scan_for, workspace_analysis.guidance],
    Examples: examples,
    Replans: [...replanning.triggers, replanning.guidance],
    Remembers: [...kinds, memory.extraction_guidance],
  }).map(([name, lines]) => ({
    name,
    text: lines
      .map((line) => unwrapped(line.trim()))
      .filter(Boolean)
      .join('\n'),
  }))
  if (facts.every(({ text }) => text === '')) return null
  return (
    <details className="advanced process-section" open={open}>
      <summary className="row">
        <ChevronRight /> <h2>What the model is told</h2>
      </summary>
      <dl className="facts">
        {facts.map((fact) => (
          <Fact key={fact.name} {...fact} />
        ))}
      </dl>
    </details>
  )
}
