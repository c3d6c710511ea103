import type { Tool } from '../tool'
import { webFetchTool } from './web-fetch'
import { webSearchTool } from './web-search'

export const WEB_TOOLS: readonly Tool[] = [webFetchTool, webSearchTool]
