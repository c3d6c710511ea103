import type { Tool } from '../tool'

export const CODE_TOOLS: readonly Tool[] = []
