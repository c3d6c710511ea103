interface Named {
  label: string
  detail?: string
  keywords?: string
}

/** Those that hold each typed word. A match in the label comes before one in the detail, and its start first of all. */
export function matching<Command extends Named>(commands: readonly Command[], typed: string): Command[] {
  const wanted = typed.trim().toLowerCase()
  const holdsAll = (text: string): boolean =>
    wanted.split(/\s+/).every((word) => text.toLowerCase().includes(word))
  const rank = ({ label }: Named): number =>
    label.toLowerCase().startsWith(wanted) ? 0 : holdsAll(label) ? 1 : 2
  return commands
    .filter(({ label, detail = '', keywords = '' }) => holdsAll(`${label} ${detail} ${keywords}`))
    .toSorted((a, b) => rank(a) - rank(b))
}
