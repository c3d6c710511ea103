import { FileText, Paperclip, X } from 'lucide-react'
import { type ChangeEvent, type ClipboardEvent, type MouseEvent, type ReactNode, useRef } from 'react'
import { dataUrl } from '@shared/messages'
import { counted } from '@shared/words'
import { announce } from '../ui/announce'
import { IconButton } from '../ui/button'
import { Spinner } from '../ui/feedback'
import { attachFiles } from './attach'
import { composerBox } from './focus'
import { type Draft, editDraft, useDraft } from './store'
import './attachments.css'

export function Attachments({ draftKey }: { draftKey: string }): ReactNode {
  const images = useDraft(draftKey, (draft) => draft.images)
  const files = useDraft(draftKey, (draft) => draft.files)
  const isPreparing = useDraft(draftKey, (draft) => draft.preparing > 0)
  if (images.length + files.length === 0 && !isPreparing) return null

  function removeButton(name: string, rest: Partial<Draft>): ReactNode {
    function remove({ currentTarget }: MouseEvent): void {
      currentTarget.closest('.composer-box')?.querySelector('textarea')?.focus()
      editDraft(draftKey, { ...rest, error: null })
      announce(`Removed ${name}.`)
    }
    return <IconButton look="plain" icon={X} label={`Remove ${name}`} onClick={remove} />
  }

  return (
    <ul className="attachments row" aria-label="Attachments">
      {images.map((image, index) => (
        <li key={index}>
          <img src={dataUrl(image)} alt={`Image ${index + 1}`} />
          {removeButton(`image ${index + 1}`, { images: images.toSpliced(index, 1) })}
        </li>
      ))}
      {files.map(({ name, text }, index) => (
        <li key={`${index} ${name}`} className="attached-file row" title={name}>
          <FileText />
          <div className="grow">
            <p className="truncate">{name}</p>
            <p className="hint truncate">{counted(text.length, 'character')}</p>
          </div>
          {removeButton(name, { files: files.toSpliced(index, 1) })}
        </li>
      ))}
      {isPreparing && (
        <li className="row hint">
          <Spinner /> Preparing…
        </li>
      )}
    </ul>
  )
}

export function AttachButton({ draftKey }: { draftKey: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null)

  function onChange({ target }: ChangeEvent<HTMLInputElement>): void {
    target.closest('.composer-box')?.querySelector('textarea')?.focus()
    void attachFiles(draftKey, [...(target.files ?? [])])
    // Or picking the same file again would not count as a change.
    target.value = ''
  }

  return (
    <>
      <input ref={input} type="file" multiple hidden onChange={onChange} />
      <IconButton icon={Paperclip} label="Attach files" onClick={() => input.current?.click()} />
    </>
  )
}

/** Opens the system's dialog for the message box on screen. */
export function pickFiles(): void {
  composerBox()?.closest('.composer-box')?.querySelector<HTMLInputElement>('input[type=file]')?.click()
}

export function pasteFiles(draftKey: string, event: ClipboardEvent): void {
  const { files } = event.clipboardData
  // A copy from a spreadsheet holds both its text and a picture of it. The text is what is meant.
  const text = event.clipboardData.getData('text/plain')
  if (files.length === 0 || (text !== '' && event.clipboardData.types.includes('text/html'))) return
  event.preventDefault()
  void attachFiles(draftKey, [...files])
}
