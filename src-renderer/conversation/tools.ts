import {
  Activity,
  Bot,
  Calculator,
  FilePen,
  FilePlus,
  FileSymlink,
  FileText,
  FileType,
  FolderSearch,
  FolderTree,
  GitBranch,
  Globe,
  History,
  ListChecks,
  ListTree,
  type LucideIcon,
  MessageCircleQuestion,
  Network,
  NotebookPen,
  PackagePlus,
  Plug,
  Scale,
  Search,
  Sheet,
  SquareTerminal,
  Telescope,
  Trash2,
  Workflow,
  Wrench,
} from 'lucide-react'

export const SPAWN_AGENT = 'spawn_agent'
export const DELEGATE_TASK = 'delegate_task'
export const SUBMIT_PLAN = 'submit_plan'
export const SUBMIT_VERDICT = 'submit_verdict'
export const COMMAND_TOOLS = new Set(['shell_execute', 'git_command'])

interface ToolLook {
  icon: LucideIcon
  /** Stands in until the engine has given the call its title. */
  title: string
}

const LOOKS = new Map<string, ToolLook>([
  ['read_file', { icon: FileText, title: 'Read a file' }],
  ['write_file', { icon: FilePlus, title: 'Write a file' }],
  ['edit_file', { icon: FilePen, title: 'Edit a file' }],
  ['move_file', { icon: FileSymlink, title: 'Move a file' }],
  ['delete_file', { icon: Trash2, title: 'Delete a file' }],
  ['list_directory', { icon: FolderTree, title: 'List a folder' }],
  ['glob_find', { icon: FolderSearch, title: 'Find files' }],
  ['ripgrep_search', { icon: Search, title: 'Search the files' }],
  ['shell_execute', { icon: SquareTerminal, title: 'Run a command' }],
  ['shell_job', { icon: Activity, title: 'Check a background command' }],
  ['git_command', { icon: GitBranch, title: 'Run git' }],
  ['web_fetch', { icon: Globe, title: 'Fetch a page' }],
  ['web_search', { icon: Telescope, title: 'Search the web' }],
  ['analyze_code', { icon: ListTree, title: 'Outline a file' }],
  ['notebook_edit', { icon: NotebookPen, title: 'Edit a notebook' }],
  ['calculator', { icon: Calculator, title: 'Calculate' }],
  ['spreadsheet', { icon: Sheet, title: 'Use a spreadsheet' }],
  ['document_write', { icon: FileType, title: 'Write a document' }],
  ['task_tracker', { icon: ListChecks, title: 'Update the to-dos' }],
  ['conversation_recall', { icon: History, title: 'Look back in the conversation' }],
  ['load_tools', { icon: PackagePlus, title: 'Load more tools' }],
  ['ask_user', { icon: MessageCircleQuestion, title: 'Ask a question' }],
  [SPAWN_AGENT, { icon: Bot, title: 'Ask a sub-agent' }],
  [DELEGATE_TASK, { icon: Workflow, title: 'Run a task' }],
  [SUBMIT_PLAN, { icon: Network, title: 'Submit the plan' }],
  [SUBMIT_VERDICT, { icon: Scale, title: 'Submit the verdict' }],
])

export function lookOf(tool: string): ToolLook {
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? []
  if (name) return { icon: Plug, title: `Use ${name} (${server})` }
  return LOOKS.get(tool) ?? { icon: Wrench, title: `Use ${tool}` }
}
