import type { TerminalInfo, TerminalOutput } from '@shared/terminals'
import { messageOf } from '@shared/words'
import { z } from 'zod'
import { create } from 'zustand'
import { showTerminal } from '../layout/store'
import { call, hasCode } from '../client/call'
import { showError } from '../ui/errors'
import { readKept, writeKept } from '../ui/kept'
import { useScheme } from '../ui/theme'
import { followOutput } from './follow-output'
import { codeFont, FONT_SIZE, terminalLook } from './look'
import { Screen } from './screen'

/** Until it is on screen and knows its room. */
const FIRST_SIZE = { cols: 100, rows: 24 }

export interface Tab extends Pick<TerminalInfo, 'id' | 'workspace' | 'state' | 'exit_code'> {
  name: string
  /** What a program in it has asked to be called. */
  title: string
  hasSelection: boolean
}

interface TabsState {
  tabs: Tab[]
  /** By workspace. */
  active: Record<string, string>
  /** Goes up when the active terminal is to take the focus. */
  focuses: number
  isOpening: boolean
  /** Why a terminal did not open, or gives no output. */
  problem: string | null
  screenReader: boolean
}

export const useTabs = create<TabsState>(() => ({
  tabs: [],
  active: readKept(sessionStorage, 'terminal-tabs', z.record(z.string(), z.string())) ?? {},
  focuses: 0,
  isOpening: true,
  problem: null,
  screenReader: readKept(localStorage, 'terminal-screen-reader', z.boolean()) ?? false,
}))

const screens = new Map<string, Screen>()
const follow = followOutput({
  screens,
  onDrawn,
  onGone: forget,
  onProblem: (problem) => useTabs.setState({ problem }),
})
let opening = Promise.resolve()

useScheme.subscribe(() => {
  for (const { xterm } of screens.values()) xterm.options = terminalLook()
})

export function activeTab({ tabs, active }: TabsState, workspace: string): Tab | undefined {
  const own = tabs.filter((tab) => tab.workspace === workspace)
  return own.find(({ id }) => id === active[workspace]) ?? own.at(-1)
}

export function screenOf(id: string): Screen | undefined {
  return screens.get(id)
}

export function activeScreen(workspace: string): Screen | undefined {
  return screens.get(activeTab(useTabs.getState(), workspace)?.id ?? '')
}

/** Shows the shells that the engine has for a workspace, or starts the first. */
export function attachTabs(workspace: string): void {
  withTabsOf(workspace, async () => {
    if (!activeScreen(workspace)) await start(workspace)
  })
}

export function openTab(workspace: string): void {
  withTabsOf(workspace, async () => selectTab(workspace, await start(workspace), true))
}

export function selectTab(workspace: string, id: string, takesFocus: boolean): void {
  useTabs.setState(({ active, focuses }) => ({
    active: { ...active, [workspace]: id },
    focuses: focuses + Number(takesFocus),
  }))
  writeKept(sessionStorage, 'terminal-tabs', useTabs.getState().active)
}

export function restartTab({ id, workspace }: Pick<Tab, 'id' | 'workspace'>): void {
  call('terminals.restart', { id }).then(({ state, exit_code }) => {
    const screen = screens.get(id)
    if (screen) screen.isLive = true
    updateTab(id, { state, exit_code })
    selectTab(workspace, id, true)
    follow()
  }, showError)
}

export async function closeTab({ id, workspace }: Tab): Promise<void> {
  await call('terminals.close', { id }).catch((error: unknown) => {
    if (!hasCode(error, 'not_found')) throw error
  })
  forget(id)
  const next = activeTab(useTabs.getState(), workspace)
  if (next) selectTab(workspace, next.id, true)
  else showTerminal(false)
}

export function setScreenReader(screenReader: boolean): void {
  useTabs.setState({ screenReader })
  writeKept(localStorage, 'terminal-screen-reader', screenReader)
  for (const { xterm } of screens.values()) xterm.options.screenReaderMode = screenReader
}

/** One at a time, so that the pane's opening and "New terminal" do not each start the first shell. */
function withTabsOf(workspace: string, then: () => Promise<void>): void {
  opening = opening.then(async () => {
    useTabs.setState({ isOpening: true, problem: null })
    try {
      // xterm measures its cells once, and must do so in the font that it draws with.
      await Promise.allSettled([document.fonts.load(`${FONT_SIZE}px ${codeFont()}`)])
      for (const info of (await call('terminals.list', { workspace })).items) add({ ...info, workspace })
      await then()
    } catch (error) {
      useTabs.setState({ problem: messageOf(error) })
    }
    useTabs.setState({ isOpening: false })
  })
}

async function start(workspace: string): Promise<string> {
  const { cols, rows } = activeScreen(workspace)?.xterm ?? FIRST_SIZE
  const info = await call('terminals.open', { workspace, cols, rows })
  // A shell may ask the terminal something as it starts, and wait for the answer.
  add({ ...info, workspace, written: 0 })
  return info.id
}

function add(info: TerminalInfo): void {
  const { id, workspace, shell, state, exit_code } = info
  if (screens.has(id)) return
  const screen = new Screen(info, {
    onRestart: () => restartTab(info),
    onStep(step) {
      const own = useTabs.getState().tabs.filter((tab) => tab.workspace === workspace)
      const next = own.at((own.findIndex((tab) => tab.id === id) + step) % own.length)
      if (next) selectTab(workspace, next.id, true)
    },
  })
  const { xterm } = screen
  xterm.options.screenReaderMode = useTabs.getState().screenReader
  xterm.onTitleChange((title) => updateTab(id, { title: title.slice(0, 200) }))
  xterm.onSelectionChange(() => updateTab(id, { hasSelection: xterm.hasSelection() }))
  screens.set(id, screen)
  const tab = {
    id,
    workspace,
    state,
    exit_code,
    name: freeName(shell, workspace),
    title: '',
    hasSelection: false,
  }
  useTabs.setState(({ tabs }) => ({ tabs: [...tabs, tab] }))
  follow()
}

function freeName(shell: string, workspace: string): string {
  const taken = useTabs.getState().tabs.flatMap((tab) => (tab.workspace === workspace ? tab.name : []))
  let name = shell
  for (let number = 2; taken.includes(name); number++) name = `${shell} ${number}`
  return name
}

function onDrawn({ id, state, exit_code }: TerminalOutput): void {
  updateTab(id, { state, exit_code })
}

function updateTab(id: string, patch: Partial<Tab>): void {
  const { tabs } = useTabs.getState()
  const tab = tabs.find((each) => each.id === id)
  if (!tab || JSON.stringify({ ...tab, ...patch }) === JSON.stringify(tab)) return
  useTabs.setState({ tabs: tabs.map((each) => (each === tab ? { ...tab, ...patch } : each)) })
}

function forget(id: string): void {
  screens.get(id)?.dispose()
  screens.delete(id)
  useTabs.setState(({ tabs }) => ({ tabs: tabs.filter((tab) => tab.id !== id) }))
}
