import type { Tool } from '../tool'
import { notebookEditTool } from './notebook-edit'

export const DOCUMENT_TOOLS: readonly Tool[] = [notebookEditTool]
