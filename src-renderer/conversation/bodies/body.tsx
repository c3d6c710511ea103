import type { ToolResult } from '@shared/messages'
import type { ReactNode } from 'react'
import { TodoList } from '../../todos/todo-list'
import { Markdown } from '../../ui/markdown/markdown'
import { Revealed } from '../../ui/revealed'
import { AgentReport } from '../helpers/agent-work'
import { TaskReport } from '../helpers/task-progress'
import { InlineDiff } from '../inline-diff'
import { Output } from '../output'
import { DELEGATE_TASK, SPAWN_AGENT, SUBMIT_PLAN, SUBMIT_VERDICT } from '../tools'
import { Hits } from './hits'
import { Outline } from './outline'
import { SubmittedPlan, SubmittedVerdict } from './submissions'
import { Table } from './table'
import { Links, WebPage } from './web'
import './bodies.css'

/** What an unfolded card shows of a result. */
export function Body({ result, json = '' }: { result: ToolResult; json?: string }): ReactNode {
  const { name, details, text, summary } = result
  if (name === SPAWN_AGENT) return <AgentReport result={result} />
  if (name === DELEGATE_TASK) return <TaskReport result={result} />
  if (name === SUBMIT_PLAN) return <SubmittedPlan result={result} json={json} />
  if (name === SUBMIT_VERDICT) return <SubmittedVerdict result={result} json={json} />
  switch (details?.type) {
    case 'diff':
      return <InlineDiff diff={details.diff} />
    case 'command':
      return (
        <>
          {(details.command.length > 40 || !summary.includes(details.command)) && (
            <pre className="card-command verbatim">
              $ <Revealed text={details.command} />
            </pre>
          )}
          <Output text={details.output.trim() === '' ? '(no output)' : details.output} tail />
        </>
      )
    case 'todos':
      return (
        <div className="card-prose">
          {details.items.length > 0 ? <TodoList todos={details.items} /> : 'The list is empty.'}
        </div>
      )
    case 'question':
      return (
        <div className="card-prose soft-prose">
          <Markdown text={details.question} />
          <p className="verbatim">{details.answer}</p>
        </div>
      )
    case 'table':
      return <Table {...details} />
    case 'hits':
      return details.hits.length > 0 ? <Hits {...details} /> : <Output text={text} />
    case 'links':
      return details.links.length > 0 ? <Links {...details} /> : <Output text={text} />
    case 'outline':
      return <Outline {...details} />
    case 'page':
      return <WebPage {...details} text={text} />
    case 'calculation':
      return (
        <p className="card-scroll card-prose calculation mono verbatim">
          {details.expression} = <strong>{details.result}</strong>
        </p>
      )
    case 'mcp':
      return (
        <>
          {details.arguments !== '' && (
            <pre className="card-command verbatim" aria-label="Arguments">
              <Revealed text={details.arguments} />
            </pre>
          )}
          <Output text={details.output.trim() === '' ? '(no output)' : details.output} />
        </>
      )
    case 'document':
      return (
        <div className="card-scroll card-prose soft-prose">
          <Markdown text={details.markdown} />
        </div>
      )
    case undefined:
      return <Output text={text} />
  }
}
