import { finishInstall } from './lib/installed.mjs'
import { main } from './lib/report.mjs'

await main(finishInstall)
