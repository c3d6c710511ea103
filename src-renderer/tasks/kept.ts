import { useState } from 'react'
import type { z } from 'zod'
import { showError } from '../ui/errors'

/** State that outlasts its component and a reload. Setting it to undefined forgets it. */
export function useKept<Value>(
  storage: Storage,
  key: string,
  schema: z.ZodType<Value>,
): [Value | undefined, (value: Value | undefined) => void] {
  const name = `loom-${key}`
  const [value, setValue] = useState(() => schema.safeParse(JSON.parse(storage.getItem(name) ?? 'null')).data)

  function keep(next: Value | undefined): void {
    setValue(next)
    try {
      if (next === undefined) storage.removeItem(name)
      else storage.setItem(name, JSON.stringify(next))
    } catch {
      showError('The window has no room to keep what you typed. Copy it before you leave this screen.')
    }
  }

  return [value, keep]
}
