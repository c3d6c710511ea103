import type { Tool } from '../tool'

export const DOCUMENT_TOOLS: readonly Tool[] = []
