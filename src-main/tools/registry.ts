import { askUserTool } from './ask-user'
import { deleteFileTool } from './delete-file'
import { editFileTool } from './edit-file'
import { globFindTool } from './glob-find'
import { listDirectoryTool } from './list-directory'
import { moveFileTool } from './move-file'
import { readFileTool } from './read-file'
import { ripgrepSearchTool } from './ripgrep-search'
import { shellExecuteTool } from './shell-execute'
import { shellJobTool } from './shell-job'
import { taskTrackerTool } from './task-tracker'
import { DOCUMENT_TOOLS } from './documents/tools'
import { OFFICE_TOOLS } from './office/tools'
import { WEB_TOOLS } from './web/tools'
import { CODE_TOOLS } from './code/tools'
import { GIT_TOOLS } from './git/tools'
import type { Tool } from './tool'
import { writeFileTool } from './write-file'

export const BUILT_IN_TOOLS: readonly Tool[] = [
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
  ...GIT_TOOLS,
  ...WEB_TOOLS,
  ...CODE_TOOLS,
  ...DOCUMENT_TOOLS,
  ...OFFICE_TOOLS,
]

export const TOOL_NAMES = BUILT_IN_TOOLS.map(({ name }) => name)
