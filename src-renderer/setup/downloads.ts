import type { Download } from '@shared/downloads'
import { z } from 'zod'
import { create } from 'zustand'
import { call } from '../client/call'
import { useConnection } from '../client/connection'
import { focusComposer } from '../composer/focus'
import { loadSettings, updateSettings, useSettings } from '../settings/store'
import { showError } from '../ui/errors'
import { readKept, writeKept } from '../ui/kept'
import { showNews } from '../ui/news'

const POLL_MS = 400
const STORAGE_KEY = 'downloads'

const Wish = z.union([z.object({ model: z.string() }), z.object({ source: z.string() })])
/** A model for Ollama, or a source for Loom's own runner. */
export type Wish = z.infer<typeof Wish>

/** What this window has asked for, by download, and the default model at that time. */
const Orders = z.record(z.string(), z.object({ wish: Wish, defaultThen: z.string().nullable() }))
type Orders = z.infer<typeof Orders>

interface DownloadsState {
  downloads: Download[]
  orders: Orders
  /** The model that a download has last made the default. */
  started?: { name: string }
}

export const useDownloads = create<DownloadsState>(() => ({ downloads: [], orders: {} }))

/** The downloads that run, or that wait to be resumed or hidden. */
export function unfinished({ downloads, orders }: DownloadsState): Download[] {
  return downloads.filter(({ id, state }) => state === 'running' || (state !== 'done' && id in orders))
}

export function useIsFetching(): boolean {
  return useDownloads((state) => unfinished(state).some(({ error }) => !error))
}

let timer: number | undefined
let latestPoll = 0

/** Downloads run in the engine, so a reloaded window finds them again. */
export function followDownloads(): void {
  const orders = readKept(sessionStorage, STORAGE_KEY, Orders) ?? {}
  useDownloads.setState({ orders })
  useConnection.subscribe(pollDownloads)
  if (Object.keys(orders).length > 0) pollDownloads()
}

export function pollDownloads(): void {
  if (useConnection.getState() === 'open') poll().catch(showError)
}

export async function startDownload(wish: Wish): Promise<void> {
  const { id } = await ('model' in wish ? call('setup.pull', wish) : call('runner.add', wish))
  // A list from before the start would show the attempt before this one.
  latestPoll++
  keepOrders({ ...useDownloads.getState().orders, [id]: { wish, defaultThen: defaultModel() } })
  await poll()
}

export async function cancelDownload(id: string): Promise<void> {
  await call('downloads.cancel', { id })
  await poll()
}

export function forgetDownload(id: string): void {
  const { [id]: _, ...orders } = useDownloads.getState().orders
  keepOrders(orders)
}

function keepOrders(orders: Orders): void {
  writeKept(sessionStorage, STORAGE_KEY, orders)
  useDownloads.setState({ orders })
}

function defaultModel(): string | null {
  return useSettings.getState().settings?.default_model ?? null
}

async function poll(): Promise<void> {
  const thisPoll = ++latestPoll
  clearTimeout(timer)
  const { items } = await call('downloads.list', {})
  if (thisPoll !== latestPoll) return
  const wasRunning = useDownloads.getState().downloads.filter(({ state }) => state === 'running')
  useDownloads.setState({ downloads: items })
  if (items.some(({ state }) => state === 'running')) timer = window.setTimeout(pollDownloads, POLL_MS)
  for (const { id, model, error } of items) {
    const isNews = wasRunning.some((earlier) => earlier.id === id)
    if (model !== undefined && (isNews || id in useDownloads.getState().orders)) await finish(id, model)
    else if (error && isNews && !document.querySelector('.downloads')) showError(error.message)
  }
}

/** A model that the user has chosen in the meantime stays the default. */
async function finish(id: string, name: string): Promise<void> {
  const order = useDownloads.getState().orders[id]
  forgetDownload(id)
  await loadSettings()
  if (order && [name, order.defaultThen].includes(defaultModel())) {
    await updateSettings({ default_model: name })
    useDownloads.setState({ started: { name } })
    // The chooser gives way to the conversation, and takes the focus with it.
    if (document.activeElement === document.body) focusComposer()
  }
  showNews(`${name} is ready.`)
}
