import { z } from 'zod'
import { operation, Path } from './operation'

export const fileOperations = {
  /** By a few letters of the path, the best first. Paths are relative, with `/`. */
  'files.find': operation(
    'GET /files/find',
    z.object({ workspace: Path, query: z.string().max(500).default('') }),
    z.object({ items: z.array(z.object({ path: z.string(), type: z.enum(['file', 'folder']) })) }),
  ),
}
