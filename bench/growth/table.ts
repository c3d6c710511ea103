import { median } from '../median'
import { amount, printTable } from '../report'
import type { Cost } from './loom'

/** By what was done. */
export type Costs = Map<string, Cost>

export async function medianCost(rounds: number, measure: () => Promise<Cost>): Promise<Cost> {
  const costs: Cost[] = []
  for (let round = 0; round < rounds; round++) costs.push(await measure())
  const of = (key: keyof Cost): number => median(costs.map((cost) => cost[key]))
  return { ms: of('ms'), cpuMs: of('cpuMs'), peakMiB: of('peakMiB') }
}

/** Where the job is ten times as large, a ratio above 10 is a cost that grows faster than it. */
export function printGrowth(title: string, usual: Costs, tenfold: Costs): void {
  const rows = [...usual].map(([what, small]) => {
    const large = tenfold.get(what) ?? { ms: NaN, cpuMs: NaN, peakMiB: NaN }
    const ratio = (key: keyof Cost): string => (large[key] / small[key]).toFixed(1)
    const both = (key: keyof Cost, unit: string): string =>
      `${amount(small[key], '').trim()} → ${amount(large[key], unit)}`
    return [what, both('ms', 'ms'), ratio('ms'), ratio('cpuMs'), both('peakMiB', 'MiB'), ratio('peakMiB')]
  })
  printTable(title, ['What', 'Time', 'Ratio', 'CPU ratio', 'Peak memory', 'Ratio'], rows)
}
