import { totalmem } from 'node:os'
import type { Header } from './gguf'

export const GB = 1024 ** 3

const MAX_CONTEXT = 32_768
const MIN_CONTEXT = 8192
const SHARE_OF_MEMORY = 0.6
const WORKING_BYTES = GB / 2

/** The computer's, or the container's limit. */
export function memoryBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity)
}

/** Goes by all of the memory, not by what is free, so that a session keeps its context from day to day. */
export function contextFor(header: Header, wanted: number | undefined, memory = memoryBytes()): number {
  const room = Math.max(1, memory * SHARE_OF_MEMORY - header.bytes - WORKING_BYTES)
  const affordable = Math.floor(room / header.bytesPerToken / 1024) * 1024
  const size = wanted ?? Math.min(MAX_CONTEXT, Math.max(MIN_CONTEXT, affordable))
  return Math.min(size, header.context ?? size)
}
