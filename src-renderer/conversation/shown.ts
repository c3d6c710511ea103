import { createContext, use } from 'react'
import { useStore } from 'zustand'
import type { FeedState } from './feed'
import { conversationFeed } from './store'

/** The session whose rows are being drawn. */
export const ShownFeed = createContext(conversationFeed)

export function useShown<Part>(select: (state: FeedState) => Part): Part {
  return useStore(use(ShownFeed).store, select)
}

/** Only the open conversation can be edited, rewound or retried. */
export function useIsReadOnly(): boolean {
  return use(ShownFeed) !== conversationFeed
}
