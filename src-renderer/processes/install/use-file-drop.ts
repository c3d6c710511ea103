import { useEffect, useEffectEvent, useState } from 'react'
import { showError } from '../../ui/errors'

/** Takes a file that is dropped anywhere in the window. True while one is held over it. */
export function useFileDrop(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false)
  const take = useEffectEvent(onFile)
  useEffect(() => {
    const listening = new AbortController()
    // Entering a child comes before leaving its parent.
    let depth = 0
    function on(type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', act?: (files: File[]) => void): void {
      function listener(event: DragEvent): void {
        if (!event.dataTransfer?.types.includes('Files')) return
        // Or a browser would leave the page to show the file.
        event.preventDefault()
        act?.([...event.dataTransfer.files])
        setDragging(depth > 0)
      }
      window.addEventListener(type, listener, { signal: listening.signal })
    }
    on('dragenter', () => depth++)
    on('dragover')
    on('dragleave', () => (depth = Math.max(0, depth - 1)))
    on('drop', ([file, ...more]) => {
      depth = 0
      if (more.length > 0) showError('Drop one package at a time: its folder, its archive or its .yaml file.')
      else if (file) take(file)
    })
    return () => listening.abort()
  }, [])
  return isDragging
}
