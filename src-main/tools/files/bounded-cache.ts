interface Limits {
  weight: number
  entries?: number
  keepMs?: number
}

/** Past a limit, what was set longest ago goes first. */
export class BoundedCache<Value> {
  private readonly entries = new Map<string, { value: Value; weight: number; timer?: NodeJS.Timeout }>()
  private readonly limits: Limits
  private weight = 0

  constructor(limits: Limits) {
    this.limits = limits
  }

  get(key: string): Value | undefined {
    return this.entries.get(key)?.value
  }

  set(key: string, value: Value, weight: number): void {
    const { weight: heaviest, entries: most = Infinity, keepMs } = this.limits
    this.delete(key)
    const timer = keepMs === undefined ? undefined : setTimeout(() => this.delete(key), keepMs).unref()
    this.entries.set(key, { value, weight, timer })
    this.weight += weight
    for (const oldest of this.entries.keys()) {
      if (this.weight <= heaviest && this.entries.size <= most) break
      this.delete(oldest)
    }
  }

  private delete(key: string): void {
    const { weight = 0, timer } = this.entries.get(key) ?? {}
    clearTimeout(timer)
    this.weight -= weight
    this.entries.delete(key)
  }
}
