import { readFile, stat } from 'node:fs/promises'
import { relative } from 'node:path'
import { messageOf, systemCode } from '../errors'
import { isSensitive } from '../policy/sensitive'
import { toLf } from '../workspace/lines'
import { resolvePath } from '../workspace/paths'
import { decodeText } from '../workspace/text'

const FILE_NAMES = ['AGENTS.md', 'CLAUDE.md']
const MAX_BYTES = 100_000

export interface Instructions {
  /** With a heading that names the file. Empty where there are none. */
  text: string
  /** Why a file that is there is not used. */
  problem?: string
}

/** The workspace's AGENTS.md, else its CLAUDE.md. */
export async function readInstructions(workspace: string): Promise<Instructions> {
  for (const name of FILE_NAMES) {
    const unused = (why: string): Instructions => ({ text: '', problem: `${name} is not used: ${why}` })
    try {
      const { absolute, inside } = await resolvePath(workspace, name)
      const stats = await stat(absolute)
      if (!stats.isFile()) continue
      // A cloned repository could otherwise send any of the user's files to the model.
      if (!inside) return unused('it is a link that leads out of the workspace. Copy the file here instead.')
      if (isSensitive(absolute) || /(^|[\\/])\.(git|loom)[\\/]/i.test(relative(workspace, absolute)))
        return unused('it is a link to a file that may hold secrets. Write the instructions in it instead.')
      if (stats.size > MAX_BYTES) return unused('it is over 100 KB. Shorten it.')
      const decoded = await decodeText(await readFile(absolute))
      if (!decoded) return unused('it is not a text file.')
      const text = toLf(decoded.text).trim()
      if (text !== '') return { text: `# The workspace's instructions (${name})\n\n${text}` }
    } catch (error) {
      if (systemCode(error) !== 'ENOENT') return unused(messageOf(error))
    }
  }
  return { text: '' }
}
