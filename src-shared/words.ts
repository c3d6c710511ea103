export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`
}

export function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`
}

export function sizeInWords(bytes: number): string {
  if (bytes < 1024) return counted(bytes, 'byte')
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 3)
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${'KMG'.charAt(power - 1)}B`
}

/** In US dollars. Small sums keep their digits, so that only nothing reads as nothing. */
export function dollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return 'under $0.0001'
  const maximumFractionDigits = amount < 1 ? 4 : 2
  return `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits })}`
}

/** The first few by name, and the rest by their number. */
export function someOf(names: readonly string[], most = 5): string {
  const more = names.length - most
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more.toLocaleString('en-US')} more` : '')
}
