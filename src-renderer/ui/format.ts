const MINUTE = 60_000
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(1))} s`
  const seconds = Math.round(ms / 1000)
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`
}

/** The time of day for today, else the date. Neither goes stale by the minute, so no timer is needed. */
export function moment(time: number, now = new Date()): string {
  const date = new Date(time)
  if (date.toDateString() === now.toDateString()) return date.toLocaleTimeString([], { timeStyle: 'short' })
  const year = now.getTime() - time > 300 * DAY ? 'numeric' : undefined
  return date.toLocaleDateString([], { day: 'numeric', month: 'short', year })
}

export function withTilde(path: string, home: string): string {
  const inside = path === home || path.startsWith(`${home}/`) || path.startsWith(`${home}\\`)
  return home !== '' && inside ? `~${path.slice(home.length)}` : path
}

export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path
}
