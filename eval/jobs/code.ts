import type { Job } from '../job'

const USERS = {
  'users.js':
    'exports.getUser = (id) => ({ id, name: `user${id}` })\nexports.getUserName = (id) => exports.getUser(id).name\n',
  'page.js':
    "const users = require('./users')\nexports.title = (id) => `${users.getUser(id).id}: ${users.getUserName(id)}`\n",
}

export const CODE: Job[] = [
  {
    name: 'run-script',
    files: {
      'checksum.js': 'let n = 7\nfor (let i = 0; i < 5000; i++) n = (n * 31 + i) % 99991\nconsole.log(n)\n',
    },
    needsCommands: true,
    turns: ['Run checksum.js with node, and tell me what it prints.'],
    check: (outcome) => outcome.says('85953'),
  },
  {
    name: 'fix-bug',
    files: {
      'package.json': '{ "scripts": { "test": "node test.js" } }\n',
      'stats.js':
        'exports.average = (numbers) => {\n  let sum = 0\n  for (let i = 1; i < numbers.length; i++) sum += numbers[i]\n  return sum / numbers.length\n}\n',
      'test.js':
        "const { average } = require('./stats')\nrequire('node:assert').strictEqual(average([2, 4, 6]), 4)\nconsole.log('passed')\n",
    },
    touches: ['stats.js'],
    turns: ['npm test fails. Fix the bug, without changing the test.'],
    check(outcome) {
      outcome.computes('stats.js', 'average([2, 4, 6])', 4)
      outcome.computes('stats.js', 'average([9, 1])', 5)
    },
  },
  {
    name: 'add-function',
    files: { 'numbers.js': 'exports.double = (n) => n * 2\n' },
    touches: ['numbers.js'],
    turns: [
      'Add an exported function clamp(n, low, high) to numbers.js. It returns n, kept between low and high.',
    ],
    check(outcome) {
      outcome.computes('numbers.js', 'clamp(-3, 0, 10)', 0)
      outcome.computes('numbers.js', 'clamp(4, 0, 10)', 4)
      outcome.computes('numbers.js', 'clamp(12, 0, 10)', 10)
      outcome.computes('numbers.js', 'double(4)', 8)
    },
  },
  {
    name: 'rename-function',
    files: USERS,
    touches: Object.keys(USERS),
    turns: ['Rename the function getUser to findUser everywhere. getUserName keeps its name.'],
    check(outcome) {
      for (const [path, text] of Object.entries(USERS))
        outcome.holds(path, text.replace(/getUser\b/g, 'findUser'))
    },
  },
]
