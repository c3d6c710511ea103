import { commandKey } from '../ui/keys'

export const HISTORY = commandKey('K')
