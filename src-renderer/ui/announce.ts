import { create } from 'zustand'

/** Long enough to be read out. After that, old news would only be in the way of someone who browses the page. */
const KEPT_MS = 7000
const KEPT_AT_MOST = 5

/** Each has its own id, so that an equal text is new to a screen reader, and none cuts another off. */
export const useAnnouncements = create<{ lines: { id: number; text: string }[] }>(() => ({ lines: [] }))

let count = 0
let timer: ReturnType<typeof setTimeout> | undefined

/** For a screen reader: a change of status that takes no focus. */
export function announce(text: string): void {
  useAnnouncements.setState(({ lines }) => ({
    lines: [...lines, { id: ++count, text }].slice(-KEPT_AT_MOST),
  }))
  clearTimeout(timer)
  timer = setTimeout(() => useAnnouncements.setState({ lines: [] }), KEPT_MS)
}
