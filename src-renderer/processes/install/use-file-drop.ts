import { showError } from '../../ui/errors'
import { useFilesDrop } from '../../ui/file-drops'

/** Takes a package that is dropped anywhere in the window. True while one is held over it. */
export function useFileDrop(onFile: (file: File) => void): boolean {
  return useFilesDrop(([file, ...more]) => {
    if (more.length > 0) showError('Drop one package at a time: its folder, its archive or its .yaml file.')
    else if (file) onFile(file)
  })
}
