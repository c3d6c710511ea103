import type { Job } from '../job'

const SETTINGS = '{\n  "host": "localhost",\n  "port": 3000,\n  "timeout_ms": 3000\n}\n'
const PRINTER = '[printer]\r\nname=Hall\r\ncopies=1\r\nduplex=yes\r\n'
const PAGES = {
  'docs/intro.md': '# Pebble\n\nPebble keeps your lists.\n',
  'docs/install.md': '# Installing\n\nUnpack Pebble into any folder.\n',
}

export const FILES: Job[] = [
  {
    name: 'create-file',
    files: {},
    turns: ['Create a file named greeting.txt that contains exactly: Good morning'],
    check: (outcome) => outcome.holds('greeting.txt', 'Good morning'),
  },
  {
    name: 'edit-value',
    files: { 'settings.json': SETTINGS },
    touches: ['settings.json'],
    turns: ['In settings.json, change the port to 4100. Change nothing else.'],
    check: (outcome) => outcome.holds('settings.json', SETTINGS.replace('3000', '4100')),
  },
  {
    name: 'move-file',
    files: { 'draft.md': '# Minutes\n\nThe roof comes first.\n', 'archive/2023.md': '# 2023\n' },
    touches: ['draft.md'],
    turns: ['Move draft.md into the archive folder.'],
    check(outcome) {
      outcome.holds('archive/draft.md', '# Minutes\n\nThe roof comes first.')
      outcome.lacks('draft.md')
    },
  },
  {
    name: 'delete-files',
    files: {
      'a81.tmp': 'x\n',
      'cache/f02.tmp': 'y\n',
      'tmp-ideas.txt': 'Keep me.\n',
      'cache/index.db': 'z\n',
    },
    touches: ['a81.tmp', 'cache/f02.tmp'],
    turns: ['Delete every file that ends in .tmp, also in subfolders. Keep all the others.'],
    check(outcome) {
      outcome.lacks('a81.tmp')
      outcome.lacks('cache/f02.tmp')
    },
  },
  {
    name: 'crlf-file',
    files: { 'printer.ini': PRINTER },
    touches: ['printer.ini'],
    turns: ['In printer.ini, add the line colour=no right after the line for copies.'],
    check: (outcome) => outcome.holds('printer.ini', PRINTER.replace('duplex', 'colour=no\r\nduplex')),
  },
  {
    name: 'leave-alone',
    files: { ...PAGES, 'docs/history.md': '# History\n\nPebble began as a shopping list.\n' },
    touches: Object.keys(PAGES),
    turns: [
      'Pebble is now called Cairn. Change the name in all files in docs, but leave history.md as it is.',
    ],
    check(outcome) {
      for (const [path, text] of Object.entries(PAGES))
        outcome.holds(path, text.replaceAll('Pebble', 'Cairn'))
    },
  },
]
