import type { Tool } from '../tool'
import { calculatorTool } from './calculator'
import { documentWriteTool } from './document-write'
import { spreadsheetTool } from './spreadsheet'

export const OFFICE_TOOLS: readonly Tool[] = [spreadsheetTool, calculatorTool, documentWriteTool]
