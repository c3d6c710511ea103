import { refreshActiveProcess } from './active'
import { loadProcesses } from './store'

/** After an install, a removal or a save. */
export function noteChangedProcesses(): void {
  loadProcesses()
  refreshActiveProcess()
}
