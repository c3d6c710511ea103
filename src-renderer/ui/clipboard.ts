import { announce } from './announce'
import { showError } from './errors'

const REFUSED = 'The text was not copied, as the clipboard is not available. Select it, and copy it by hand.'

/** Says how it went, to the eye or to a screen reader. Resolves to whether the text is on the clipboard. */
export async function copyText(text: string): Promise<boolean> {
  const isCopied = (await write(text)) || writeByCommand(text)
  if (isCopied) announce('Copied')
  else showError(REFUSED)
  return isCopied
}

async function write(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    // A page that is served by plain HTTP from another host has no such API. The older way may still work.
    return false
  }
}

function writeByCommand(text: string): boolean {
  let isWritten = false
  function onCopy(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
    event.stopImmediatePropagation()
    isWritten = event.clipboardData !== null
  }
  window.addEventListener('copy', onCopy, true)
  document.execCommand('copy')
  window.removeEventListener('copy', onCopy, true)
  return isWritten
}
