import type { FileContent } from '@shared/files'
import { messageOf } from '@shared/words'
import { useEffect, useState } from 'react'
import { call } from '../../client/call'
import { announce } from '../../ui/announce'
import { coalesced } from '../../ui/coalesced'
import { onFilesChanged } from '../freshness'

export type Form = 'formatted' | 'text'

export interface Previewed {
  /** Undefined until it has loaded. */
  content?: FileContent
  version?: string
  size?: number
  error?: string
}

/** Follows the file as it changes. While it is as before, a look costs no reading. */
export function usePreview(workspace: string, path: string, as: Form): Previewed {
  const key = JSON.stringify([workspace, path, as])
  const [loaded, setLoaded] = useState<Previewed & { key: string }>()

  useEffect(() => {
    let isCurrent = true
    let known: string | undefined
    const load = coalesced(async () => {
      try {
        const { content, version, size } = await call('files.preview', { workspace, path, as, known })
        if (!isCurrent || !content) return
        if (known !== undefined && content.type === 'missing') announce(`${path} is no longer there`)
        known = version
        setLoaded({ key, content, version, size })
      } catch (error) {
        known = undefined
        if (isCurrent) setLoaded({ key, error: messageOf(error) })
      }
    })
    load()
    const stop = onFilesChanged(load)
    return () => {
      isCurrent = false
      stop()
    }
  }, [workspace, path, as, key])

  return loaded?.key === key ? loaded : {}
}
