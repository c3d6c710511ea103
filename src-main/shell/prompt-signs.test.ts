import { expect, test } from 'vitest'
import { asksForSecret, looksLikeQuestion, mayAskOnStdin } from './prompt-signs'

test.each([
  ['read -p "Name? " name', true],
  ['cd app && ./setup.sh', true],
  ['python3 manage.py createsuperuser', true],
  ['/usr/bin/node ask.js', true],
  ['npm init', true],
  ['rm -i old.txt', true],
  ['npm test', false],
  ['bash -c "npm run dev"', false],
  ['node node_modules/.bin/vitest', false],
  ['./gradlew build', false],
  ['cd app && CI= timeout 60 npx playwright test', false],
  ['make check', false],
  ['git ls-files | while read name; do npm run lint $name; done', false],
  ['cat', true],
  ['printf "Name? "; head -1', true],
  ['rm -r -i build', true],
  ['MODE=dev "./my setup.sh"', true],
  ['pip uninstall requests', true],
  ['npm run setup', true],
  [`python3 -c "input('Use npm or yarn? ')"`, true],
  ['read -p "Go? " go && npm test', true],
])('%s gets the terminal as its input: %s', (command, expected) => {
  expect(mayAskOnStdin(command)).toBe(expected)
})

test.each([
  ['package name: (app) ', true, false],
  ['Enter passphrase for key: ', true, true],
  ['Replace the token? [y/N] ', true, false],
  ['Downloading (50%)', false, false],
])('"%s" is a question: %s, for a secret: %s', (line, question, secret) => {
  expect([looksLikeQuestion(line), asksForSecret(line)]).toEqual([question, secret])
})
