import { z } from 'zod'
import { create } from 'zustand'
import { hasPrompt, useConversation } from '../conversation/store'
import { useOpenFile } from '../files/store'
import { useProcesses } from '../processes/store'
import { useTasks } from '../tasks/store'
import { arrange, type Extent, type Side, type Sized, terminalExtent } from './arrange'

const PanelTab = z.enum(['work', 'files'])
export type PanelTab = z.infer<typeof PanelTab>

/** What the user has asked for. A small window may show less. */
export const Layout = z.object({
  sidebar: z.boolean().default(true),
  /** What the panel on the right shows. Null while it is closed. */
  panel: PanelTab.nullable().default('work'),
  terminal: z.boolean().default(false),
  sizes: z.partialRecord(z.enum(['sidebar', 'panel', 'file', 'terminal']), z.number()).default({}),
  /** The panes that the user has opened, the latest first, which is also their claim to room. */
  opened: z.array(z.enum(['sidebar', 'panel', 'file'])).default([]),
})
export type Layout = z.infer<typeof Layout>

/** `floating` was opened with no room for it, and lies over the main pane. */
export const useLayout = create<Layout & { floating: Side | null }>(() => ({
  ...Layout.parse({}),
  floating: null,
}))

/** The panes that are on screen. */
export const useShownPanes = create<Partial<Record<Sized, Extent | 'floating'>>>(() => ({}))

/** In a narrower window the panel waits to be asked for, to leave the room to the conversation. */
const WIDE_WINDOW = 1200

export function showPanel(panel: PanelTab | null): void {
  useLayout.setState({ panel })
  if (panel !== null) makeRoomFor('panel')
}

export function showSidebar(sidebar: boolean): void {
  useLayout.setState({ sidebar })
  if (sidebar) makeRoomFor('sidebar')
}

export function showTerminal(terminal: boolean): void {
  useLayout.setState({ terminal })
}

export function makeRoomFor(pane: Side): void {
  useLayout.setState(({ opened }) => ({ opened: [...new Set([pane, ...opened])], floating: null }))
  if (!useShownPanes.getState()[pane]) useLayout.setState({ floating: pane })
}

export function dismissFloating(): void {
  if (useLayout.getState().floating !== null) useLayout.setState({ floating: null })
}

/** Undefined lets the pane follow the window again. */
export function resizePane(pane: Sized, size: number | undefined): void {
  useLayout.setState(({ sizes: { [pane]: _, ...sizes } }) => ({
    sizes: size === undefined ? sizes : { ...sizes, [pane]: Math.round(size) },
  }))
}

export function resetLayout(): void {
  useLayout.setState({ ...Layout.parse({}), floating: null })
}

/** Tasks and processes have screens of their own in the main pane. */
export function isSessionShown(): boolean {
  return useTasks.getState().openId === null && useProcesses.getState().page === null
}

export function keepArranged(): void {
  for (const store of [useLayout, useOpenFile, useTasks, useProcesses]) store.subscribe(rearrange)
  useConversation.subscribe((now, before) => hasPrompt(now) !== hasPrompt(before) && rearrange())
  window.addEventListener('resize', rearrange)
  rearrange()
}

function rearrange(): void {
  const { sidebar, panel, terminal, sizes, opened, floating } = useLayout.getState()
  const hasPanel = panel === 'files' || (panel === 'work' && isSessionShown())
  const isOpen = {
    sidebar,
    file: useOpenFile.getState().file !== null,
    panel: hasPanel && (opened.includes('panel') || innerWidth >= WIDE_WINDOW),
  }
  const wanted = [...new Set([...opened, 'file', 'sidebar', 'panel'] as const)].filter((pane) => isOpen[pane])
  const shown = {
    ...(floating && isOpen[floating] && { [floating]: 'floating' }),
    ...arrange(innerWidth, wanted, sizes),
    ...(terminal && { terminal: terminalExtent(innerHeight, sizes, hasPrompt(useConversation.getState())) }),
  }
  if (JSON.stringify(shown) !== JSON.stringify(useShownPanes.getState())) useShownPanes.setState(shown, true)
}
