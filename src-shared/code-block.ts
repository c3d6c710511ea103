/** Any text, as a code block. */
export function codeBlock(text: string, language = ''): string {
  const fence = backticksAround(text, 3)
  return `${fence}${language}\n${text}\n${fence}`
}

/** For Markdown: more than any run of them in the text. */
export function backticksAround(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? []
  return '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least))
}
