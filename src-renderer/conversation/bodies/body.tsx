import type { ToolResult } from '@shared/messages'
import type { ReactNode } from 'react'
import { TodoList } from '../../todos/todo-list'
import { Markdown } from '../../ui/markdown/markdown'
import { Revealed } from '../../ui/revealed'
import { AgentReport } from '../helpers/agent-work'
import { TaskReport } from '../helpers/task-progress'
import { InlineDiff } from '../inline-diff'
import { CommandText, isShort, Output } from '../output'
import { DELEGATE_TASK, SPAWN_AGENT, SUBMIT_PLAN, SUBMIT_VERDICT } from '../tools'
import { Hits } from './hits'
import { Outline } from './outline'
import { SubmittedPlan, SubmittedVerdict } from './submissions'
import { Table } from './table'
import { Links, WebPage } from './web'
import './bodies.css'

interface BodyProps {
  result: ToolResult
  json?: string
  /** The file that the call is about. */
  path?: string
}

/** What an unfolded card shows of a result. */
export function Body({ result, json = '', path }: BodyProps): ReactNode {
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
          {!(isShort(details.command) && summary.includes(details.command)) && (
            <CommandText command={details.command} />
          )}
          {details.output.trim() !== '' && <Output text={details.output} tail />}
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
      return <Outline {...details} path={path} />
    case 'page':
      return <WebPage {...details} text={text} />
    case 'calculation':
      return (
        <p className="card-scroll card-prose calculation mono verbatim" tabIndex={0}>
          {details.expression} = <strong>{details.result}</strong>
        </p>
      )
    case 'mcp':
      return (
        <>
          {details.arguments !== '' && (
            <pre className="card-command verbatim" role="group" aria-label="Arguments" tabIndex={0}>
              <Revealed text={details.arguments} />
            </pre>
          )}
          {details.output.trim() !== '' && <Output text={details.output} />}
        </>
      )
    case 'document':
      return (
        <div className="card-scroll card-prose soft-prose" tabIndex={0}>
          <Markdown text={details.markdown} />
        </div>
      )
    case undefined:
      return <Output text={text} noun={result.outcome === 'error' ? 'error' : 'output'} />
  }
}
