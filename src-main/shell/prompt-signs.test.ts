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
  ['rg pattern src/app', false],
  ['cat', false],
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
