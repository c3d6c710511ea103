import { TASK_APPROVALS } from '@shared/prompts'
import { PSEUDO_TOOLS } from '../../policy/rules'
import { findName } from '../../tools/names'
import { BUILT_IN_TOOLS } from '../../tools/registry'
import { cutLine, flatten } from '../../workspace/lines'

/** What every provider takes. */
const USABLE = /^[a-z_][\w-]{0,63}$/i
const RESERVED = [...new Set([...BUILT_IN_TOOLS.map(({ name }) => name), ...Object.values(TASK_APPROVALS)])]

/** The names of one package's tools. The first file to claim one has it. */
export class ToolNames {
  private readonly owner: string
  private readonly files = new Map<string, string>()

  constructor(owner: string) {
    this.owner = owner
  }

  /** Undefined where the name is now the file's. Else why it cannot be. */
  claim(name: string, file: string): string | undefined {
    const subject = `${file} of the package "${this.owner}"`
    if (!USABLE.test(name))
      return `${subject} is skipped, as models cannot call a tool named "${cutLine(flatten(name), 80)}". Give it a name of up to 64 letters, digits, _ and -, with a letter first.`
    const holder = this.holderOf(name)
    if (holder)
      return `${subject} is skipped, as the name ${name} is taken by ${holder}. Change the name in ${file}, such as to ${this.freeName(name)}.`
    this.files.set(name, file)
    return undefined
  }

  /** A model may respell a name, so two that differ only in spelling are one. */
  private holderOf(name: string): string | undefined {
    if (/^mcp__/i.test(name)) return 'the tools of MCP servers, which Loom names mcp__…'
    const builtIn = findName(name, RESERVED)
    if (builtIn) return `Loom's built-in tool ${builtIn}`
    if (PSEUDO_TOOLS.includes(name)) return `Loom's permission rule ${name}`
    const other = [...this.files].find(([taken]) => findName(name, [taken]) ?? findName(taken, [name]))
    return other && `the tool ${other[0]} in ${other[1]} of the same package`
  }

  private freeName(name: string): string {
    const own = name.replace(/^mcp__/i, '').slice(0, 40)
    const prefixed = `${this.owner.replaceAll('-', '_').slice(0, 20)}_${own}`
    return USABLE.test(prefixed) && !this.holderOf(prefixed) ? prefixed : `my_${own}`
  }
}
