import { main } from '../scripts/lib/report.mjs'
import { evaluate } from './evaluate'

// A signal by itself would skip the clean-up that waits for the exit.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130))

await main(() => evaluate(process.argv.slice(2), console.log))
