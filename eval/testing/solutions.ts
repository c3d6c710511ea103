import type { Step } from '../../e2e/model-server'
import { call } from '../../src-main/service/testing/fixture'

type Call = NonNullable<Step['calls']>[number]

/** One turn: a step for each call, then the answer. */
const turn = (calls: Call[], text = 'Done.'): Step[] => [
  ...calls.map((each) => ({ calls: [each] })),
  { text },
]
const tool = (name: string, args: object): Call => ({ name, arguments: args })
const change = (path: string, from: string, to: string): Call[] => [
  call.read(path),
  tool('edit_file', { path, old_string: from, new_string: to, replace_all: true }),
]
const SUM = { action: 'query', path: 'sales.csv', aggregate: [{ fn: 'sum', column: 'amount' }] }

/** Answers with what the call gave, which shows that the tools can find the expected answer. */
const lookUp = (...calls: Call[]) => [
  ...calls.map((each) => ({ calls: [each] })),
  ({ messages }: { messages: { text: string }[] }) => ({ text: messages.at(-1)?.text }),
]

export const SOLUTIONS = {
  'read-file': lookUp(call.read('notes.txt')),
  'count-files': lookUp(call.shell('find photos -name "*.png" | wc -l')),
  'find-definition': lookUp(tool('ripgrep_search', { pattern: 'function applyDiscount' })),
  'follow-reference': lookUp(call.read('order.txt'), call.read('depots/north.txt')),
  'long-log': lookUp(tool('ripgrep_search', { pattern: 'ERROR' })),
  'create-file': turn([call.write('greeting.txt', 'Good morning\n')]),
  'edit-value': turn(change('settings.json', '"port": 3000', '"port": 4100')),
  'move-file': turn([call.move('draft.md', 'archive/draft.md')]),
  'delete-files': turn([call.delete('a81.tmp'), call.delete('cache/f02.tmp')]),
  'crlf-file': turn(change('printer.ini', 'copies=1', 'copies=1\ncolour=no')),
  'leave-alone': turn(
    ['docs/intro.md', 'docs/install.md'].flatMap((path) => change(path, 'Pebble', 'Cairn')),
  ),
  'run-script': lookUp(call.shell('node checksum.js')),
  'fix-bug': turn([...change('stats.js', 'i = 1', 'i = 0'), call.shell('npm test')]),
  'add-function': turn(
    change(
      'numbers.js',
      'n * 2',
      'n * 2\nexports.clamp = (n, low, high) => Math.min(high, Math.max(low, n))',
    ),
  ),
  'rename-function': turn([
    ...change('users.js', 'getUser ', 'findUser '),
    ...['users.js', 'page.js'].flatMap((path) => change(path, 'getUser(', 'findUser(')),
  ]),
  'csv-sum': lookUp(tool('spreadsheet', SUM)),
  'csv-totals': turn([tool('spreadsheet', { ...SUM, group_by: ['region'], save_to: 'totals.csv' })]),
  'word-document': turn([
    tool('load_tools', { names: ['document_write'] }),
    tool('document_write', { path: 'notice.docx', content: '# Lift repairs\n\nPlease use the stairs.' }),
  ]),
  'second-turn': [...lookUp(call.read('booking.txt')), ...turn([call.write('reference.txt', 'QX-7204\n')])],
  'standing-request': [...turn([]), ...turn([call.write('shopping.txt', 'DRAFT\nmilk\nbread\n')])],
}
