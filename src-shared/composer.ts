import { z } from 'zod'
import { AttachedFile, FileName, Image, UserBody } from './messages'
import { InSession, Learn, operation, Path } from './operation'
import { MessageText } from './outgoing'
import { PageQuery, pageOf, WholeNumber } from './page'

export const MAX_FILE_MB = 20
export const MAX_FILE_BYTES = MAX_FILE_MB * 1024 * 1024
/** A draft also keeps what is too much to send, such as two messages that both came back. */
const MAX_DRAFT_CHARS = 10_000_000
const MAX_DRAFT_PARTS = 100

export const PartContent = z.union([Image, AttachedFile])
export type PartContent = z.infer<typeof PartContent>

const PartId = z.string().min(1).max(100)

/** `place` is a session's id, or the path of a workspace for its next session. */
export const StoredDraft = z.object({
  place: Path,
  text: z.string(),
  parts: z.array(z.object({ id: PartId, content: PartContent })),
})
export type StoredDraft = z.infer<typeof StoredDraft>

/** What is left out stays as it is stored. */
export const DraftChange = z.object({
  place: Path,
  text: z.string().max(MAX_DRAFT_CHARS, 'A draft may have 10,000,000 characters.').optional(),
  /** All of its images and files. One that is stored already needs no `content`. */
  parts: z
    .array(z.object({ id: PartId, content: PartContent.optional() }))
    .max(MAX_DRAFT_PARTS)
    .optional(),
})
export type DraftChange = z.infer<typeof DraftChange>

const WaitingMessage = InSession.extend({ id: WholeNumber })

export const composerOperations = {
  'drafts.list': operation('GET /drafts', PageQuery, pageOf(StoredDraft)),
  /** An empty draft is deleted. `missing` names the parts that came without content, and are not stored. */
  'drafts.save': operation(
    'PUT /drafts',
    DraftChange.extend({
      /** Requests may overtake each other. Of one writer's, a lower `count` never replaces a higher. */
      order: z.object({ writer: z.string().max(100), count: z.number() }).optional(),
    }),
    z.object({ missing: z.array(z.string()) }),
  ),
  /** Both give the message as it was, and fail with `not_found` once it has gone to the model. */
  'inbox.edit': operation(
    'PATCH /sessions/:session_id/inbox/:id',
    WaitingMessage.extend({ text: MessageText, learn: Learn }),
    UserBody,
  ),
  'inbox.withdraw': operation('DELETE /sessions/:session_id/inbox/:id', WaitingMessage, UserBody),
  /** What the user sent, the newest first and each text once: the session's, and then the workspace's. */
  'composer.history': operation(
    'GET /composer/history',
    z.object({ workspace: Path, session_id: z.string().min(1).optional() }),
    z.object({ texts: z.array(z.string()) }),
  ),
  /** `mention` is how a message names this path, or null where that is outside the workspace. */
  'composer.locate': operation(
    'GET /composer/locate',
    z.object({ workspace: Path, path: Path }),
    z.object({ mention: z.string().nullable(), is_folder: z.boolean() }),
  ),
  /** Turns text, a PDF or an Office file into one of a message's `files`. It stores nothing. */
  'composer.read_file': operation(
    'POST /composer/files',
    z.object({
      name: FileName,
      /** Base64. */
      data: z.string().max(Math.ceil(MAX_FILE_BYTES / 3) * 4, `An attached file may have ${MAX_FILE_MB} MB.`),
    }),
    AttachedFile,
  ),
}
