import { randomUUID } from 'node:crypto'
import { type Session, session, WebContentsView } from 'electron'
import { LoomError, messageOf } from '../errors'

const TIME_LIMIT_S = 120
const PAGE_NUMBER =
  '<div style="width: 100%; color: #595959; font: 8pt sans-serif; text-align: center"><span class="pageNumber"></span></div>'

/** By address, while they are printed. */
const pages = new Map<string, string>()
let printing: Session | undefined

/** Prints in a view that is in no window, runs no script, and can reach nothing but its page. */
export async function printPdf(html: string, closing: AbortSignal): Promise<Uint8Array> {
  const url = `loom://print/${randomUUID()}`
  const view = new WebContentsView({
    webPreferences: {
      session: (printing ??= closedSession()),
      javascript: false,
      sandbox: true,
      spellcheck: false,
    },
  })
  const { webContents } = view
  const done = new AbortController()
  let timer: NodeJS.Timeout | undefined
  // A print whose page is gone never answers.
  const givenUp = new Promise<never>((_, reject) => {
    const giveUp = (why: string) => (): void => reject(new Error(why))
    webContents.once('render-process-gone', giveUp('its page crashed'))
    closing.addEventListener('abort', giveUp('Loom is shutting down'), { signal: done.signal })
    timer = setTimeout(giveUp(`it took over ${TIME_LIMIT_S} seconds`), TIME_LIMIT_S * 1000)
  })

  async function print(): Promise<Uint8Array> {
    await webContents.loadURL(url)
    return webContents.printToPDF({
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
      displayHeaderFooter: true,
      headerTemplate: '<div></div>',
      footerTemplate: PAGE_NUMBER,
    })
  }

  pages.set(url, html)
  try {
    return await Promise.race([print(), givenUp])
  } catch (error) {
    throw new LoomError('tool_failed', `The PDF was not made: ${messageOf(error)}. Try Word instead.`, {
      cause: error,
    })
  } finally {
    clearTimeout(timer)
    done.abort()
    pages.delete(url)
    // A view that nothing refers to may be collected, and its page with it.
    view.webContents.close()
  }
}

function closedSession(): Session {
  const closed = session.fromPartition('print')
  closed.setSpellCheckerLanguages([])
  closed.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !pages.has(url) && !url.startsWith('data:') }),
  )
  closed.protocol.handle(
    'loom',
    ({ url }) => new Response(pages.get(url), { headers: { 'Content-Type': 'text/html; charset=utf-8' } }),
  )
  return closed
}
