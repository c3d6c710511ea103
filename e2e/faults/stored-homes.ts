import { join } from 'node:path'

/** The app that made a stored home saw its user's folder here, and so does each Loom that opens it. */
export const USER = '/srv/user'
export const HOME = `${USER}/.loom`
export const WORKSPACE = `${USER}/shop`

export const STORED_HOMES = join(import.meta.dirname, 'stored-homes')

export const archiveOf = (format: number): string => join(STORED_HOMES, `format-${format}.tar.gz`)
