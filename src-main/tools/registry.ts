import { SKILL_TOOL } from '../skills/loaded'
import { askUserTool } from './ask-user'
import { analyzeCodeTool } from './code/analyze-code'
import { delegateTaskTool } from './delegate-task'
import { deleteFileTool } from './delete-file'
import { notebookEditTool } from './documents/notebook-edit'
import { editFileTool } from './edit-file'
import { gitCommandTool } from './git/git-command'
import { globFindTool } from './glob-find'
import { listDirectoryTool } from './list-directory'
import { withLoader } from './load-tools'
import { moveFileTool } from './move-file'
import { calculatorTool } from './office/calculator'
import { documentWriteTool } from './office/document-write'
import { spreadsheetTool } from './office/spreadsheet'
import { readFileTool } from './read-file'
import { conversationRecallTool } from './recall/conversation-recall'
import { ripgrepSearchTool } from './ripgrep-search'
import { shellExecuteTool } from './shell-execute'
import { shellJobTool } from './shell-job'
import { spawnAgentTool } from './spawn-agent'
import { taskTrackerTool } from './task-tracker'
import type { Tool } from './tool'
import { webFetchTool } from './web/web-fetch'
import { webSearchTool } from './web/web-search'
import { writeFileTool } from './write-file'

export const BUILT_IN_TOOLS: readonly Tool[] = withLoader([
  readFileTool,
  writeFileTool,
  editFileTool,
  moveFileTool,
  deleteFileTool,
  listDirectoryTool,
  globFindTool,
  ripgrepSearchTool,
  shellExecuteTool,
  shellJobTool,
  taskTrackerTool,
  askUserTool,
  gitCommandTool,
  webFetchTool,
  webSearchTool,
  analyzeCodeTool,
  notebookEditTool,
  spreadsheetTool,
  calculatorTool,
  documentWriteTool,
  conversationRecallTool,
  spawnAgentTool,
  delegateTaskTool,
])

/** With the one that is there only where there are skills. */
export const TOOL_NAMES = [...BUILT_IN_TOOLS.map(({ name }) => name), SKILL_TOOL]
