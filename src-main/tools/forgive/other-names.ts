import { bare, respelled } from '../names'

/** What models call an argument, having learned other agents' tools. Case and separators do not count. */
const OTHER_NAMES: Record<string, string> = {
  path: 'file_path filename file absolute_path relative_path target_file notebook_path',
  content: 'contents text file_text file_content body markdown',
  old_string: 'old_str old_text old old_content search find',
  new_string: 'new_str new_text new new_content replace replacement',
  destination: 'dest dst to target destination_path dest_path new_path',
  command: 'cmd command_line shell_command',
  args: 'arguments argv command cmd',
  background: 'run_in_background is_background',
  timeout: 'timeout_seconds',
  pattern: 'query regex search search_pattern glob glob_pattern',
  glob: 'include file_pattern glob_pattern',
  ignore_case: 'case_insensitive -i',
  type: 'file_type',
  limit: 'max_results max_lines head_limit',
  depth: 'max_depth',
  query: 'q search search_query search_term',
  url: 'uri link',
  question: 'prompt message',
  options: 'choices',
  action: 'operation',
  items: 'item todos tasks',
  text: 'content title task description',
  id: 'job_id',
  turn: 'turns range turn_range',
  expression: 'expr',
  names: 'name tool tools tool_name tool_names',
}

const FOLDER = 'dir dir_path directory directory_path folder folder_path'

/** These hold only beside certain other arguments. Elsewhere a folder is not the file, nor a line the offset. */
const BESIDE: [name: string, others: string, beside: string[]][] = [
  ['path', FOLDER, ['depth']],
  ['path', FOLDER, ['pattern']],
  ['source', 'src from path source_path src_path old_path', ['destination']],
  ['source', 'new_source', ['cell']],
  ['offset', 'start_line', ['pages', 'limit']],
]

const OTHERS = [...Object.entries(OTHER_NAMES), ...BESIDE].map(([name, others, beside = []]) => ({
  others: others.split(' ').map(bare),
  name,
  needs: [name, ...beside],
}))

/** The one argument among `names` that a key can mean. A real name always means itself. */
export function meantName(key: string, names: readonly string[]): string | undefined {
  const word = bare(key)
  const fitting = OTHERS.filter(
    ({ others, needs }) => others.includes(word) && needs.every((name) => names.includes(name)),
  )
  const [meant, ...rivals] = new Set(fitting.map(({ name }) => name))
  return respelled(key, names) ?? (rivals.length === 0 ? meant : undefined)
}
