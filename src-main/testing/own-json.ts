import { afterEach } from 'vitest'

// pdf.js replaces both, and its `parse` takes broken JSON. A build loads it only in a thread, but tests share theirs.
const { parse, stringify } = JSON

afterEach(() => void Object.assign(JSON, { parse, stringify }))
