import { create } from 'zustand'

export type PanelTab = 'work' | 'files'

interface Layout {
  /** What the panel on the right shows. Null while it is closed. */
  panel: PanelTab | null
  terminal: boolean
}

export const useLayout = create<Layout>(() => ({ panel: null, terminal: false }))

export function showPanel(panel: PanelTab | null): void {
  useLayout.setState({ panel })
}

export function showTerminal(terminal: boolean): void {
  useLayout.setState({ terminal })
}
