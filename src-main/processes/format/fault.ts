import type { Finding } from '@shared/processes'
import type { KeyPath } from '../../config/yaml-source'

/** A finding that has no line yet. */
export interface Fault {
  severity: Finding['severity']
  path: KeyPath
  /** A function where the words are dear to find, since a file may have more faults than are shown. */
  message: string | (() => string)
}

export const error = (path: KeyPath, message: Fault['message']): Fault => ({
  severity: 'error',
  path,
  message,
})

export const warning = (path: KeyPath, message: Fault['message']): Fault => ({
  severity: 'warning',
  path,
  message,
})
