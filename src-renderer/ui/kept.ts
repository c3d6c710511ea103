import { useState } from 'react'
import type { z } from 'zod'
import { showError } from './errors'

/** State that outlasts its component and a reload. Setting it to undefined forgets it. */
export function useKept<Value>(
  storage: Storage,
  key: string,
  schema: z.ZodType<Value>,
): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState(() => readKept(storage, key, schema))

  function keep(next: Value | undefined): void {
    setValue(next)
    writeKept(storage, key, next)
  }

  return [value, keep]
}

export function readKept<Value>(storage: Storage, key: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(storage.getItem(`loom-${key}`) ?? 'null')).data
  } catch {
    // Text that is no JSON counts as missing, like a value of the wrong shape.
    return undefined
  }
}

export function writeKept(storage: Storage, key: string, value: unknown): void {
  try {
    if (value === undefined) storage.removeItem(`loom-${key}`)
    else storage.setItem(`loom-${key}`, JSON.stringify(value))
  } catch {
    showError('The window has no room to keep what you typed. Copy it before you leave this screen.')
  }
}
