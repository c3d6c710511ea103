import { lazyComponent } from '../ui/lazy-component'

export const FilesPanel = lazyComponent(async () => (await import('./file-browser')).FileBrowser, {
  failure: 'The files did not load',
  loading: 'Loading the files…',
})
