import type { Tool } from '../tool'
import { gitCommandTool } from './git-command'

export const GIT_TOOLS: readonly Tool[] = [gitCommandTool]
