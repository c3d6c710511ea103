import { expect, test } from 'vitest'
import type { SlashCommand } from '@shared/commands'
import { slashCommandsFor } from './slash-commands'

const COMMIT: SlashCommand = {
  name: 'team:commit',
  aliases: ['commit'],
  description: '',
  argument_hint: '[why]',
  kind: 'command',
  source: '',
}

test.each([
  ['/comp', ['/compact']],
  ['/compact keep the prices', ['/compact']],
  ['/process l', ['/process list']],
  ['/Process  run Pick a courier', ['/process run GOAL']],
  ['/process use ', ['/process use NAME_OR_PATH']],
  ['/co', ['/compact', '/team:commit [why]']],
  ['/commit the fix', ['/team:commit [why]']],
  ['/processes are slow', []],
  ['/usr/bin/node is missing', []],
  ['What does /process do?', []],
])('%j is given the hints %j', (text, usages) => {
  expect(slashCommandsFor(text, [COMMIT]).map(({ usage }) => usage)).toEqual(usages)
})
