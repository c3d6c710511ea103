import type { Tool } from '../tool'

export const GIT_TOOLS: readonly Tool[] = []
