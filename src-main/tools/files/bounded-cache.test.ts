import { expect, test } from 'vitest'
import { BoundedCache } from './bounded-cache'

test.each([{ weight: 10 }, { weight: 99, entries: 2 }])(
  'past %j, what was set longest ago goes',
  (limits) => {
    const cache = new BoundedCache<string>(limits)
    for (const key of ['a', 'b', 'a', 'c']) cache.set(key, key, 4)
    expect(['a', 'b', 'c'].map((key) => cache.get(key))).toEqual(['a', undefined, 'c'])
  },
)
