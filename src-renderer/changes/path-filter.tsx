import { type ReactNode, useMemo, useState } from 'react'

export function usePathFilter<Item extends { path: string }>(items: Item[]): [Item[], ReactNode] {
  const [text, setText] = useState('')
  const matching = useMemo(() => {
    const wanted = text.trim().toLowerCase()
    return wanted === '' ? items : items.filter(({ path }) => path.toLowerCase().includes(wanted))
  }, [items, text])
  const field = (
    <input
      className="input"
      aria-label="Filter by path"
      placeholder="Filter by path"
      spellCheck={false}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  )
  return [matching, field]
}
