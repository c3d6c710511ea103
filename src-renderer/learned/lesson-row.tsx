import { ageInWords, type Lesson } from '@shared/lessons'
import { Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { Button, IconButton } from '../ui/button'
import { folderName, moment } from '../ui/format'
import { Revealed } from '../ui/revealed'
import { LessonForm } from './lesson-form'

const KINDS = { preference: 'Preference', correction: 'Correction', fix: 'Fix' }

interface LessonRowProps {
  lesson: Lesson
  showsFolder: boolean
  onSave(text: string): Promise<void>
  onDelete(): void
}

export function LessonRow({ lesson, showsFolder, onSave, onDelete }: LessonRowProps): ReactNode {
  const { kind, text, workspace, created_at, expires_at, offered } = lesson
  const [doing, setDoing] = useState<'edit' | 'delete' | null>(null)
  const editButton = useRef<HTMLButtonElement>(null)

  function leave(): void {
    flushSync(() => setDoing(null))
    editButton.current?.focus()
  }

  if (doing === 'edit') {
    return (
      <li>
        <LessonForm
          label="Lesson"
          action="Save"
          saved={text}
          onSave={(now) => onSave(now).then(leave)}
          onCancel={leave}
        />
      </li>
    )
  }
  const facts = [
    KINDS[kind],
    showsFolder && folderName(workspace),
    ageInWords(created_at),
    !offered && `Not in use, so it expires on ${moment(expires_at)}`,
  ]
  return (
    <li className="row">
      <div className="grow">
        <p className="verbatim">
          <Revealed text={text} />
        </p>
        <p className="hint">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {doing === 'delete' ? (
        <>
          <Button autoFocus onClick={leave}>
            Cancel
          </Button>
          <Button look="danger" onClick={onDelete}>
            Delete
          </Button>
        </>
      ) : (
        <>
          <IconButton
            ref={editButton}
            icon={Pencil}
            label={`Edit ${text}`}
            onClick={() => setDoing('edit')}
          />
          <IconButton icon={Trash2} label={`Delete ${text}`} onClick={() => setDoing('delete')} />
        </>
      )}
    </li>
  )
}
