import { type ReactNode, useState } from 'react'
import { matching } from './matching'
import { SHORTCUT_GROUPS } from './shortcut-groups'
import './palette.css'

export function ShortcutSheet(): ReactNode {
  const [typed, setTyped] = useState('')
  const groups = Object.entries(SHORTCUT_GROUPS)
    .map(([heading, rows]) => {
      const named = rows.map(([label, ...keys]) => ({
        label,
        keys,
        keywords: `${heading} ${keys.join(' ')}`,
      }))
      return { heading, rows: matching(named, typed) }
    })
    .filter(({ rows }) => rows.length > 0)
  return (
    <>
      <div className="shortcut-filter">
        <input
          className="input"
          type="search"
          aria-label="Filter the shortcuts"
          placeholder="Filter by action or key"
          autoFocus
          data-first-focus
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <div className="modal-body" role="region" aria-label="Shortcuts" tabIndex={0}>
        <div className="shortcut-groups">
          {groups.map(({ heading, rows }) => (
            <div key={heading}>
              <h3 className="section-label">{heading}</h3>
              <dl>
                {rows.map(({ label, keys }) => (
                  <div key={label} className="row">
                    <dt className="grow">{label}</dt>
                    <dd>
                      {keys.map((key) => (
                        <kbd key={key} className="key">
                          {key}
                        </kbd>
                      ))}
                    </dd>
                  </div>
                ))}
              </dl>
            </div>
          ))}
        </div>
        <p className="hint" role="status">
          {groups.length === 0 && 'No shortcut matches. Try fewer words.'}
        </p>
      </div>
    </>
  )
}
