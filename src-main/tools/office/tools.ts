import type { Tool } from '../tool'

export const OFFICE_TOOLS: readonly Tool[] = []
