import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'

await main(setUp)
