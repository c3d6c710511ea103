import { bare, respelled } from '../names'

/** What models call an argument, having learned other agents' tools. Case and separators do not count. */
const OTHER_NAMES: Record<string, string> = {
  path: 'file_path filename file absolute_path relative_path target_file notebook_path dir dir_path directory directory_path folder folder_path',
  content: 'contents text file_text file_content body markdown',
  old_string: 'old_str old_text old old_content search find',
  new_string: 'new_str new_text new new_content replace replacement',
  source: 'src from path source_path src_path old_path new_source',
  destination: 'dest dst to target destination_path dest_path new_path',
  command: 'cmd command_line shell_command',
  args: 'arguments argv command cmd',
  background: 'run_in_background is_background',
  timeout: 'timeout_seconds',
  pattern: 'query regex search search_pattern glob glob_pattern',
  glob: 'include file_pattern',
  ignore_case: 'case_insensitive -i',
  offset: 'start_line',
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
  expression: 'expr',
  names: 'name tool tools tool_name tool_names',
}

const OTHERS = new Map(
  Object.entries(OTHER_NAMES).map(([name, others]) => [name, others.split(' ').map(bare)]),
)

/** The one argument among `names` that a key can mean. A real name always means itself. */
export function meantName(key: string, names: readonly string[]): string | undefined {
  const meant = names.filter((name) => OTHERS.get(name)?.includes(bare(key)))
  return respelled(key, names) ?? (meant.length === 1 ? meant[0] : undefined)
}
