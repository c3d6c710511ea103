import { useEffect, useEffectEvent, useState } from 'react'

/** Or a browser would leave the page to show a dropped file or link. A text box still takes a link as text. */
export function stayOnDrops(): void {
  function stay(event: DragEvent): void {
    const isTyped = event.target instanceof Element && event.target.closest('textarea, input') !== null
    if (hasFiles(event) || !isTyped) event.preventDefault()
  }
  window.addEventListener('dragover', stay)
  window.addEventListener('drop', stay)
}

/** Takes the files that are dropped anywhere in the window, or wherever `accepts` says. True while some are held there. */
export function useFilesDrop(
  onFiles: (files: File[]) => void,
  accepts: (target: EventTarget | null) => boolean = () => true,
): boolean {
  const [isDragging, setDragging] = useState(false)
  const take = useEffectEvent(onFiles)
  const isWanted = useEffectEvent(accepts)
  useEffect(() => {
    const listening = new AbortController()
    // Entering a child comes before leaving its parent.
    let depth = 0
    function on(
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      act?: (event: DragEvent) => void,
    ): void {
      function listener(event: DragEvent): void {
        if (!hasFiles(event)) return
        event.preventDefault()
        act?.(event)
        setDragging(depth > 0 && isWanted(event.target))
      }
      window.addEventListener(type, listener, { signal: listening.signal })
    }
    on('dragenter', () => depth++)
    on('dragover')
    on('dragleave', () => (depth = Math.max(0, depth - 1)))
    on('drop', ({ target, dataTransfer }) => {
      depth = 0
      if (isWanted(target)) take([...(dataTransfer?.files ?? [])])
    })
    return () => listening.abort()
  }, [])
  return isDragging
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false
}
