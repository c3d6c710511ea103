import { ACTION_IDS, ACTIONS } from '@shared/actions'
import { keyOf } from '../ui/action-keys'
import * as approval from '../approvals/shortcuts'
import { commandKey, IS_MAC, shortcutOf } from '../ui/keys'

/** What it does, and then its keys. */
type Row = [does: string, ...keys: string[]]

const ALT = IS_MAC ? '⌥' : 'Alt '
const shift = (key: string): string => shortcutOf({ key, shift: true }).label
const control = (key: string): string => shortcutOf({ key, with: 'control' }).label
const inTerminal = (key: string): string => commandKey(key, { shift: !IS_MAC }).label

const ANYWHERE = ACTION_IDS.flatMap((id): Row[] => {
  const key = keyOf(id)
  return key ? [[ACTIONS[id].label.replace('…', ''), key.label]] : []
})

/** The first group is the table of actions. The others are bound by the part of the window that they name. */
export const SHORTCUT_GROUPS: Record<string, Row[]> = {
  Anywhere: ANYWHERE,
  'Message box': [
    ['Send', '↵'],
    ['New line', shift('Enter')],
    ['Mention a file', '@'],
    ['Run a command', '/'],
    ['Take the suggestion', 'Tab', '↵'],
    ['Earlier and later messages', '↑', '↓'],
    ['Edit the last waiting message', `${ALT}↑`],
  ],
  Conversation: [
    ['Stop the turn', 'Esc'],
    ['Previous and next message', `${ALT}↑`, `${ALT}↓`],
    ['Next and previous match', 'F3', shift('F3')],
  ],
  Approvals: [
    ['Approve once', approval.APPROVE.label],
    ['Always allow', approval.ALWAYS.label],
    ['Deny', approval.DENY.label],
    ['Edit before approving', approval.EDIT.label],
    ['Approve all', approval.APPROVE_ALL.label],
    ['Deny all', approval.DENY_ALL.label],
    ['Next and previous edit', approval.NEXT_EDIT.label, approval.PREVIOUS_EDIT.label],
    ['Next and previous hunk', approval.NEXT_HUNK.label, approval.PREVIOUS_HUNK.label],
    ['Reject or accept the hunk', approval.TOGGLE_HUNK.label],
    ['Read the diff line by line, in the editor', 'F7'],
  ],
  Terminal: [
    ['Copy and paste', inTerminal('C'), inTerminal('V')],
    ['Previous and next terminal', control('PgUp'), control('PgDn')],
    ['Scroll', shift('PgUp'), shift('PgDn')],
    ['Leave the terminal', 'F6'],
  ],
  'List of sessions': [
    ['Move', '↑', '↓', 'Home', 'End'],
    ['Rename', 'F2'],
    ['Delete', 'Delete'],
  ],
  'Tree of files': [
    ['Move, fold and unfold', '↑', '↓', '←', '→'],
    ['Jump to a name', 'A–Z'],
    ['Open', '↵'],
    ['More actions', shift('F10')],
  ],
  'Edge of a pane': [
    ['Resize, further with Shift', '←', '→', '↑', '↓'],
    ['Smallest and largest', 'Home', 'End'],
    ['Usual size', '↵'],
  ],
  'Tasks and processes': [
    ['Start, or approve the plan', commandKey('Enter').label],
    ['Save the process', commandKey('S').label],
  ],
}
