import type { Trust } from '@shared/permissions'
import { create } from 'zustand'
import { call, hasCode } from '../client/call'
import { workspaceInReach } from '../workspaces/store'

interface TrustState {
  /** Of the open workspace. */
  trust: Trust | null
  /** What the dialog shows. No refresh replaces it, so that what was read is what gets trusted. */
  review: { trust: Trust; changedMeanwhile: boolean } | null
  /** By workspace, the digest to which the user said "Not now". */
  putOff: Record<string, string | undefined>
}

export const useTrust = create<TrustState>(() => ({ trust: null, review: null, putOff: {} }))

export async function loadTrust(): Promise<void> {
  const workspace = workspaceInReach()
  if (workspace === undefined) useTrust.setState({ trust: null })
  else await fetchTrust(workspace)
}

export async function reviewTrust(workspace: string, changedMeanwhile = false): Promise<void> {
  const trust = await fetchTrust(workspace)
  if (workspace === workspaceInReach()) useTrust.setState({ review: { trust, changedMeanwhile } })
}

export function closeReview(): void {
  useTrust.setState({ review: null })
}

export function putOffTrust({ workspace, digest }: Trust): void {
  useTrust.setState(({ putOff }) => ({ review: null, putOff: { ...putOff, [workspace]: digest } }))
}

export async function acceptTrust({ workspace, digest }: Trust): Promise<void> {
  try {
    noteTrust(await call('trust.accept', { workspace, digest }))
    closeReview()
  } catch (error) {
    if (!hasCode(error, 'stale_file')) throw error
    await reviewTrust(workspace, true)
  }
}

export async function withdrawTrust({ workspace }: Trust): Promise<void> {
  putOffTrust(noteTrust(await call('trust.revoke', { workspace })))
}

async function fetchTrust(workspace: string): Promise<Trust> {
  return noteTrust(await call('trust.get', { workspace }))
}

function noteTrust(trust: Trust): Trust {
  if (trust.workspace === workspaceInReach()) useTrust.setState({ trust })
  return trust
}
