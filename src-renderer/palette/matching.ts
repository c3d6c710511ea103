import { hasWords } from '../ui/has-words'

interface Named {
  label: string
  detail?: string
  keywords?: string
}

/** Those that hold each typed word. A match in the label comes before one in the detail, and its start first of all. */
export function matching<Command extends Named>(commands: readonly Command[], typed: string): Command[] {
  const wanted = typed.trim().toLowerCase()
  const rank = ({ label }: Named): number =>
    label.toLowerCase().startsWith(wanted) ? 0 : hasWords(label, typed) ? 1 : 2
  return commands
    .filter(({ label, detail = '', keywords = '' }) => hasWords(`${label} ${detail} ${keywords}`, typed))
    .toSorted((a, b) => rank(a) - rank(b))
}
