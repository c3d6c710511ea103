import { MAX_WRITE_CHARS } from '@shared/terminals'

/** Sends one request at a time, since two may overtake each other. What is typed meanwhile goes with the next. */
export function inOrder(
  send: (data: string) => Promise<unknown>,
  onError: (error: unknown) => void,
): (data: string) => void {
  const waiting: string[] = []
  let isSending = false

  async function drain(): Promise<void> {
    isSending = true
    try {
      for (let data; (data = waiting.shift()) !== undefined;) await send(data)
    } catch (error) {
      // The rest of a line must not run without its start.
      waiting.length = 0
      onError(error)
    }
    isSending = false
  }

  return (data) => {
    const last = waiting.at(-1)
    if (last !== undefined && last.length + data.length <= MAX_WRITE_CHARS)
      waiting[waiting.length - 1] = last + data
    else waiting.push(data)
    if (!isSending) void drain()
  }
}
