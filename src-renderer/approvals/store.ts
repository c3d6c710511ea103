import { create } from 'zustand'

/** The user's versions of proposed texts, by prompt id. They last through a look at another session. */
export const useEdits = create<Record<string, string | undefined>>(() => ({}))

/** A text box turns every line ending into `\n`, which alone is no edit. */
export function keepEdit(promptId: string, proposed: string, text: string): void {
  useEdits.setState({ [promptId]: text === proposed.replace(/\r\n?/g, '\n') ? undefined : text })
}
