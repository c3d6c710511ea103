import type { Tool } from '../tool'

export const WEB_TOOLS: readonly Tool[] = []
