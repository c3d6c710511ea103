import { expect, test } from 'vitest'
import { lastingStatements } from './statements'
import { subjectOf } from './wording'

test.each([
  'Always use tabs',
  'always run the tests before you commit.',
  'Please always answer in French.',
  'Never touch vendor/',
  'Never force push.',
  'Don’t ever commit to main!',
  'You should never edit generated files.',
  'From now on, write dates as YYYY-MM-DD.',
  'Use British spelling from now on.',
  'In future, ask before you delete a file.',
  'Remember that the API runs on port 8080.',
  'Remember: money is stored in cents.',
  'I prefer small commits.',
  'We use pnpm here.',
  'In this repo we use vitest.',
  'Whenever you add a route, update openapi.yaml.',
  'When you write SQL, always use parameters.',
  'Always use short names, e.g. id and url.',
  'Always end a reply with "Done. Anything else?" in bold.',
  'Always use `git switch`.',
  'Always process files in order.',
  'Always embed fonts.',
  '**Never** use this.state directly.',
  'Remember this: I always want tabs.',
  'Remember to use pnpm in this project.',
  "Don't use semicolons in this project.",
  'Use single quotes, remember that.',
  'Commit messages should always be in English.',
  'In Python, always use f-strings.',
  'Always show me the diff first.',
  'I prefer that you ask first.',
])('"%s" is a preference', (text) => {
  expect(lastingStatements(text)).toEqual([{ kind: 'preference', text }])
})

test.each([
  'No, use pnpm, not npm',
  'Use pnpm, not npm.',
  'No, use tabs instead of spaces.',
  "No, don't use semicolons.",
  "Don't use npm, use pnpm.",
  'No, we use yarn here.',
  'Stop adding comments',
  'Actually, use pnpm instead of npm.',
  'No, I told you to use tabs.',
  'No, use 4 spaces, not tabs.',
  "Don't add emojis anymore.",
])('"%s" is a correction', (text) => {
  expect(lastingStatements(text)).toEqual([{ kind: 'correction', text }])
})

test.each([
  // Requests for one piece of work.
  'Fix the login page.',
  "Don't change b.txt for now",
  "Don't change b.txt",
  'Use a Map instead of the array in cart.ts.',
  'Never use recursion in this function.',
  'Always use tabs for this task.',
  'Remember to save the file.',
  'Stop the server.',
  'Stop running the tests.',
  'Make the button always visible.',
  'The button should always be visible.',
  'Fix the typos in this project.',
  "I don't like the colour.",
  'Use port 8081, not 8080',
  "No, don't use the cache here.",
  'Whenever you get a chance, fix the header.',
  'Remember that I need this by Friday.',
  'Keep in mind that the file is huge.',
  // Limits on one piece of work.
  'Write a parser for the config. Never use a regex.',
  'Can you write an importer? Never overwrite existing rows.',
  'Build a landing page.\nRules:\n- Never use popups',
  'Write a blog post. I prefer a casual tone.',
  'Refactor auth.ts, and never change its public API.',
  // What a program is to do.
  'Always return null on bad input.',
  'Users should always see their balance.',
  'When the list is empty, always use zero.',
  'Stop sending emails to inactive users.',
  "Don't show the popup anymore.",
  'The endpoint returns 404 from now on.',
  // Questions and stories.
  'We never receive the webhook.',
  'We use the id to look up the user.',
  'In the future we might add Postgres.',
  'Every time you click save, nothing happens.',
  'I hate Mondays',
  'Why does it never work?',
  'Always use tabs?',
  'Should we always use tabs',
  'It always crashes',
  'Always crashes on start.',
  'Never worked for me.',
  'Never mind the tests.',
  'Never seen an error like mine.',
  'I never said that.',
  'Whenever you run the build, it fails.',
  'Do you remember that bug',
  'Remember that bug we saw last week',
  'We use React 18 and the build is broken.',
  // Nothing without what came before.
  'No, the other one.',
  'No, use that, not this.',
  'Never do that again.',
  'Always do it this way.',
  'Stop doing that.',
  'I prefer the second one.',
  'I prefer option B.',
  'I prefer the blue one',
  'From now on, do that.',
  // Somebody else's words.
  'Look:\n```\nAlways use tabs.\n```',
  '- Step\n  ```\n  Always use tabs.\n  ```',
  '```\r\nAlways use tabs.',
  '> Always use tabs.',
  'Fix it.\n\n    Never use tabs.',
  '"Always use tabs."',
  'Is "Be brief. Always use tabs. Be kind." good advice',
  'The README says:\nAlways use tabs.',
  'Translate to German: Be kind. Always tell the truth.',
  `Always use tabs.\n${'A line of a log\n'.repeat(20)}`,
  `Always use tabs. ${'A long page. '.repeat(200)}`,
  'eslint gives me this\n\nAlways use const instead of let.',
  'Remember that my password for staging is hunter2.',
  'Always use sk-abcdefghijklmnopqrstuvwx123456 to log in.',
])('%j teaches nothing', (text) => {
  expect(lastingStatements(text)).toEqual([])
})

test('of a message, only the sentences that last are kept', () => {
  const texts = (message: string): string[] => lastingStatements(message).map(({ text }) => text)
  expect(texts('You used spaces again. Always use tabs. Is b.txt fine?')).toEqual(['Always use tabs.'])
  expect(texts('Fix it. Never use var. Remember to always use tabs.')).toEqual([
    'Remember to always use tabs.',
  ])
  expect(texts('Fix a.txt. Always use tabs.')).toEqual(['Always use tabs.'])
  expect(texts('Fix the bug and use tabs from now on.')).toEqual(['use tabs from now on.'])
  expect(texts('Always use tabs; never use spaces.')).toEqual(['Always use tabs; never use spaces.'])
  expect(texts("No, don't do that. Use pnpm instead of npm.")).toEqual(['Use pnpm instead of npm.'])
  expect(texts('House rules:\r\n- Never touch vendor/\r\n2. I prefer tabs')).toEqual([
    'Never touch vendor/',
    'I prefer tabs',
  ])
  expect(texts(`Never use var.\n\`\`\`\n${'Always log.\n'.repeat(200)}\`\`\``)).toEqual(['Never use var.'])
})

test('of a goal, only what says that it reaches further is kept', () => {
  const lasting = ['We use pnpm.', 'Never touch vendor/ in this repo.', 'From now on, write tests first.']
  const goal = ['Never use a regex.', 'Stop using lodash.', ...lasting].join(' ')
  expect(lastingStatements(goal, true).map(({ text }) => text)).toEqual(lasting)
})

test.each([
  ['Always use tabs.', 'From now on, use  tabs!', true],
  ['Always use tabs.', 'Please never use tabs', true],
  ['Always use tabs.', 'Always use tabs in Go.', false],
  ['Always use C++', 'Always use C#', false],
  ['Use pnpm, not npm', 'Use npm, not pnpm', false],
])('"%s" is replaced by "%s": %s', (older, newer, same) => {
  const [a, b] = [older, newer].map((text) => subjectOf({ kind: 'preference', text }))
  expect(a === b).toBe(same)
})
