import { type ComponentType, createContext } from 'react'

/** A transcript holds cards, and a card may hold a transcript. So that is handed down, and not imported. */
export const NestedTranscript = createContext<ComponentType<{ sessionId: string }> | null>(null)
