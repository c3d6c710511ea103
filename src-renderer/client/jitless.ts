import { config } from 'zod'

// The page's security policy forbids eval. This must run before any schema is built, or zod tries it.
config({ jitless: true })
