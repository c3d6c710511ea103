import type { Tool } from '../tool'
import { analyzeCodeTool } from './analyze-code'

export const CODE_TOOLS: readonly Tool[] = [analyzeCodeTool]
