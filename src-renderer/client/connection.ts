import { create } from 'zustand'
import type { Connection } from './follow-events'

/** `open` means that no event is being missed. The desktop's bridge always is. */
export const useConnection = create<Connection>(() => (window.loom ? 'open' : 'connecting'))
