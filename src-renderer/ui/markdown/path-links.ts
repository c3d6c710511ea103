import { type ComponentType, createContext, type ReactNode } from 'react'

/** Draws what may be a path. Only the workspace knows whether `text` names a file, so this is handed down. */
export const PathLinks = createContext<ComponentType<{ text: string; children?: ReactNode }> | null>(null)
