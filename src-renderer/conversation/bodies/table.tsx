import type { ReactNode } from 'react'
import { counted } from '@shared/words'
import { tabStopIfScrolling } from '../../ui/tab-stop'
import type { Details } from './details'
import { isNumberColumn } from './numbers'

export function Table({ caption, columns, rows, total_rows }: Details<'table'>): ReactNode {
  const width = Math.max(columns.length, ...rows.map(({ length }) => length))
  const numeric = Array.from({ length: width }, (_, at) => isNumberColumn(rows.map((row) => row[at] ?? '')))
  const total = counted(total_rows, 'row')
  const cells = (Cell: 'th' | 'td', texts: string[]): ReactNode =>
    numeric.map((isNumber, at) => (
      <Cell key={at} data-number={isNumber}>
        {texts[at]}
      </Cell>
    ))
  return (
    <>
      <p className="card-heading row hint">
        <span className="grow">{caption}</span>
        {rows.length < total_rows ? `First ${rows.length} of ${total}` : total}
      </p>
      <div ref={tabStopIfScrolling} className="card-scroll">
        <table className="card-table" aria-label={caption || undefined}>
          {columns.length > 0 && (
            <thead>
              <tr>{cells('th', columns)}</tr>
            </thead>
          )}
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>{cells('td', row)}</tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  )
}
