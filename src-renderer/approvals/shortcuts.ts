import { commandKey, shortcutOf } from '../ui/keys'

export const APPROVE = commandKey('Enter')
export const ALWAYS = commandKey('Enter', { shift: true })
export const DENY = commandKey('D')
export const EDIT = commandKey('E')
export const APPROVE_ALL = commandKey('A', { shift: true })
export const DENY_ALL = commandKey('D', { shift: true })
export const NEXT_EDIT = shortcutOf({ key: 'F8' })
export const PREVIOUS_EDIT = shortcutOf({ key: 'F8', shift: true })
export const NEXT_HUNK = shortcutOf({ key: 'F9' })
export const PREVIOUS_HUNK = shortcutOf({ key: 'F9', shift: true })
export const TOGGLE_HUNK = commandKey('X', { shift: true })
