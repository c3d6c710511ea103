import { commandKey } from '../ui/keys'

export const APPROVE = commandKey('Enter')
export const ALWAYS = commandKey('Enter', { shift: true })
export const DENY = commandKey('D')
export const EDIT = commandKey('E')
