import { join } from 'node:path'
import { calling, demandIn, Loom } from './loom'
import { startModel } from './model'
import { type Costs, printGrowth } from './table'

const USUAL_BYTES = 5_000_000
const WARM_UP_BYTES = 200_000

/** Each prints without end. */
const PRINTERS = {
  Lines: 'yes "compiled src/components/button.tsx in 12 ms"',
  'Coloured lines': `yes "$(printf '\\033[32mPASS\\033[0m src/components/button.test.tsx')"`,
  'One endless line': 'yes "compiled button.tsx" | tr "\\n" " "',
  'A progress bar': 'yes "Downloading [=======>        ] 45%" | tr "\\n" "\\r"',
}

async function measure(folder: string, bytes: number): Promise<Costs> {
  const costs: Costs = new Map()
  for (const [what, printer] of Object.entries(PRINTERS)) {
    const place = { home: join(folder, `home-${bytes}-${costs.size}`), workspace: join(folder, 'workspace') }
    const loom = await Loom.cowork(place, await startModel())
    const printing = (count: number): (() => Promise<void>) =>
      loom.stepWith(
        calling('shell_execute', { command: `${printer} | head -c ${count}; echo; echo $((${count}+1))` }),
      )
    await printing(WARM_UP_BYTES)()
    costs.set(what, await loom.costOf(printing(bytes)))
    demandIn(loom.heard, String(bytes + 1))
    await loom.close()
  }
  return costs
}

export async function measureOutput(folder: string): Promise<void> {
  printGrowth(
    'A command that prints 5 → 50 MB',
    await measure(folder, USUAL_BYTES),
    await measure(folder, 10 * USUAL_BYTES),
  )
}
