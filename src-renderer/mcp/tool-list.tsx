import { isUsable, type McpServer, type McpTool } from '@shared/mcp'
import { memo, type ReactNode, useState } from 'react'
import { Button } from '../ui/button'
import { hasWords } from '../ui/has-words'
import { switchServer } from './store'
import { Switch } from './switch'

/** `children` start the row of its controls. */
export function ToolList({ server, children }: { server: McpServer; children: ReactNode }): ReactNode {
  const { name, tools } = server
  const [filter, setFilter] = useState('')
  const shown = tools.filter(({ name, alias, description }) =>
    hasWords(`${name} ${alias} ${description}`, filter),
  )
  const switchShown = (enabled: boolean, label: string): ReactNode => {
    const others = shown.filter((tool) => tool.enabled !== enabled).map((tool) => tool.name)
    return (
      <Button disabled={others.length === 0} onClick={() => switchServer({ name, enabled, tools: others })}>
        {filter.trim() ? 'These' : 'All'} {label}
      </Button>
    )
  }
  return (
    <>
      <div className="row">
        {children}
        <input
          className="input"
          type="search"
          aria-label="Filter tools"
          placeholder={`Filter · ${tools.filter(isUsable).length} of ${tools.length} on`}
          spellCheck={false}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        {switchShown(true, 'on')}
        {switchShown(false, 'off')}
      </div>
      {shown.length === 0 ? (
        <p className="hint">{tools.length === 0 ? 'It offers no tools.' : 'No tool has those words.'}</p>
      ) : (
        <ul className="boxed-list mcp-tools" aria-label="Tools">
          {shown.map((tool) => (
            <ToolRow key={tool.name} server={name} {...tool} />
          ))}
        </ul>
      )}
    </>
  )
}

const ToolRow = memo(function ToolRow(props: McpTool & { server: string }): ReactNode {
  const { server, name, alias, description, enabled, problem } = props
  return (
    <li className="row">
      <div className="grow">
        <p className="mono truncate" title={`In rules and hooks: ${alias}`}>
          {name}
        </p>
        <p className={problem ? 'hint warn' : 'hint mcp-description'} title={description}>
          {problem ?? description}
        </p>
      </div>
      {problem ? (
        <span className="badge warn">Cannot be offered</span>
      ) : (
        <Switch
          label={name}
          isOn={enabled}
          onChange={(isOn) => void switchServer({ name: server, enabled: isOn, tools: [name] })}
        />
      )}
    </li>
  )
})
