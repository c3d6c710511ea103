import { ImagePlus, X } from 'lucide-react'
import { type ChangeEvent, type ClipboardEvent, type ReactNode, useRef } from 'react'
import { dataUrl } from '@shared/messages'
import { IconButton } from '../ui/button'
import { Spinner } from '../ui/feedback'
import { attachImages, type Draft, editDraft } from './store'

export function Attachments({ draftKey, draft }: { draftKey: string; draft: Draft }): ReactNode {
  const { images, preparing } = draft
  if (images.length === 0 && preparing === 0) return null
  return (
    <ul className="attachments row" aria-label="Attached images">
      {images.map((image, index) => (
        <li key={index}>
          <img src={dataUrl(image)} alt={`Image ${index + 1}`} />
          <IconButton
            look="plain"
            icon={X}
            label={`Remove image ${index + 1}`}
            onClick={() => editDraft(draftKey, { images: images.toSpliced(index, 1), error: null })}
          />
        </li>
      ))}
      {preparing > 0 && (
        <li className="row hint">
          <Spinner /> Preparing…
        </li>
      )}
    </ul>
  )
}

export function AttachButton({ draftKey }: { draftKey: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null)

  function onChange(event: ChangeEvent<HTMLInputElement>): void {
    void attachImages(draftKey, [...(event.target.files ?? [])])
    // Or picking the same file again would not count as a change.
    event.target.value = ''
  }

  return (
    <>
      <input ref={input} type="file" accept="image/*" multiple hidden onChange={onChange} />
      <IconButton icon={ImagePlus} label="Attach images" onClick={() => input.current?.click()} />
    </>
  )
}

export function pasteImages(draftKey: string, event: ClipboardEvent): void {
  const { files } = event.clipboardData
  // A copy from a spreadsheet holds both its text and a picture of it. The text is what is meant.
  const text = event.clipboardData.getData('text/plain')
  if (files.length === 0 || (text !== '' && event.clipboardData.types.includes('text/html'))) return
  event.preventDefault()
  void attachImages(draftKey, [...files])
}
