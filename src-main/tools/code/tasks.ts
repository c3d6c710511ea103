import { outline } from './outline'

export const tasks = { outline }
