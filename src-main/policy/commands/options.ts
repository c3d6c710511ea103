/** A program's arguments, read as getopt does: `-rf` is two flags, and `--for` may be `--force`. */
export class Options {
  readonly flags: { name: string; value?: string }[] = []
  readonly operands: string[] = []
  private readonly valued: ReadonlySet<string>

  /** `valued` lists the flags that take a value. With `leading`, the first operand ends the flags. */
  constructor(args: readonly string[], valued = '', { leading = false } = {}) {
    const takesValue = (this.valued = new Set(valued.split(' ')))
    const rest = args.toReversed()
    for (let arg = rest.pop(); arg !== undefined; arg = rest.pop()) {
      if (arg === '--') break
      if (!/^-./s.test(arg)) {
        this.operands.push(arg)
        if (leading) break
      } else if (arg.startsWith('--')) {
        const [, name = arg, value] = /^([^=]+)=(.*)$/s.exec(arg) ?? []
        this.flags.push({ name, value: value ?? (takesValue.has(name) ? rest.pop() : undefined) })
      } else {
        for (let at = 1; at < arg.length; at++) {
          const name = `-${arg[at]}`
          this.flags.push({ name, value: takesValue.has(name) ? arg.slice(at + 1) || rest.pop() : undefined })
          if (takesValue.has(name)) break
        }
      }
    }
    this.operands.push(...rest.reverse())
  }

  has(names: string): boolean {
    return this.flags.some(({ name }) => this.isAmong(name, names))
  }

  hasOnly(names: string): boolean {
    return this.flags.every(({ name }) => names.split(' ').includes(name))
  }

  values(names: string): string[] {
    return this.flags.flatMap(({ name, value }) =>
      value !== undefined && this.isAmong(name, names) ? [value] : [],
    )
  }

  private isAmong(flag: string, names: string): boolean {
    const mayBeShort = flag.startsWith('--') && !this.valued.has(flag)
    return names.split(' ').some((name) => (mayBeShort ? name.startsWith(flag) : name === flag))
  }
}

export function setOf(names: string): ReadonlySet<string> {
  return new Set(names.trim().split(/\s+/))
}

/** A table whose keys each list several names. */
export function tableOf<Value>(rows: Record<string, Value>): ReadonlyMap<string, Value> {
  return new Map(
    Object.entries(rows).flatMap(([names, value]) => names.split(' ').map((name) => [name, value])),
  )
}
