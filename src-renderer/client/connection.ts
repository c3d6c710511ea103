import { create } from 'zustand'

export type Connection = 'connecting' | 'open' | 'lost' | 'refused'

/** `open` means that no event is being missed. The desktop's bridge always is. */
export const useConnection = create<Connection>(() => (window.loom ? 'open' : 'connecting'))
