import { loadavg } from 'node:os'

/** Two measures of one run. */
export interface Figure {
  what: string
  unit: string
  loom: number
  against: { name: string; value: number }
  /** The highest ratio that meets the target, where there is one. */
  atMost?: number
}

export function amount(value: number, unit: string): string {
  return `${value.toLocaleString('en-US', { maximumFractionDigits: value < 100 ? 1 : 0 })} ${unit}`
}

function row({ what, unit, loom, against, atMost }: Figure): string[] {
  const ratio = loom / against.value
  const target = atMost === undefined ? '' : `${atMost}: ${ratio <= atMost ? 'met' : 'missed'}`
  return [
    what,
    amount(loom, unit),
    `${against.name}, ${amount(against.value, unit)}`,
    ratio.toFixed(2),
    target,
  ]
}

/** In Markdown, as docs/performance.md has it. */
export function printTable(title: string, head: string[], rows: string[][]): void {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n${title} (load ${loadavg()[0]?.toFixed(1)})\n\n${lines.join('\n')}`)
}

export function report(title: string, figures: Figure[]): void {
  printTable(title, ['What', 'Loom', 'Against', 'Ratio', 'At most'], figures.map(row))
}
