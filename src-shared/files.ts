import { z } from 'zod'
import { DeliverablePreview } from './deliverables'
import { Image } from './messages'
import { InWorkspace, operation, Path } from './operation'
import { pageOf, PageQuery, WholeNumber } from './page'

export const MAX_PATHS_RESOLVED = 200

const EntryType = z.enum(['file', 'folder'])

export const FoundPath = z.object({
  path: z.string(),
  type: EntryType,
  /** Where in `path` the query's letters are. */
  matched: z.array(z.number()),
})
export type FoundPath = z.infer<typeof FoundPath>

export const FolderEntry = z.object({ name: z.string(), type: EntryType })
export type FolderEntry = z.infer<typeof FolderEntry>

export const FileContent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string(), encoding: z.string() }),
  /** `data` is in base64. */
  z.object({ type: z.literal('image'), media_type: z.string(), data: z.string() }),
  /** `ratio` is the first page's width over its height. */
  z.object({ type: z.literal('pdf'), pages: z.number(), ratio: z.number() }),
  DeliverablePreview.extend({ type: z.literal('parts') }),
  z.object({ type: z.literal('refused'), reason: z.string() }),
  z.object({ type: z.literal('missing') }),
])
export type FileContent = z.infer<typeof FileContent>

export const FilePreview = z.object({
  /** It changes whenever the file does. */
  version: z.string(),
  size: z.number(),
  /** Null where the version is the one that was given as `known`. */
  content: FileContent.nullable(),
})
export type FilePreview = z.infer<typeof FilePreview>

const OfFile = InWorkspace.extend({ path: Path })

/** Paths are relative to the workspace, with `/`. None of these reads outside it. */
export const fileOperations = {
  /** By a few letters of the path, the best first. Ignored files are left out. */
  'files.find': operation(
    'GET /files/find',
    InWorkspace.extend({ query: z.string().max(500).default(''), type: EntryType.optional() }),
    z.object({ items: z.array(FoundPath) }),
  ),
  /** One folder's entries, the folders first. */
  'files.list': operation(
    'GET /files',
    InWorkspace.extend({ path: Path.default('.'), ...PageQuery.shape }),
    pageOf(FolderEntry),
  ),
  /** The file that each path means, as a person or a model wrote it. Null where it is none, or could be several. */
  'files.resolve': operation(
    'POST /files/resolve',
    InWorkspace.extend({ paths: z.array(Path).max(MAX_PATHS_RESOLVED) }),
    z.object({ paths: z.array(z.string().nullable()) }),
  ),
  /** As `text`, a CSV or SVG file gives its source, and a PDF its words. */
  'files.preview': operation(
    'GET /files/preview',
    OfFile.extend({ as: z.enum(['formatted', 'text']).default('formatted'), known: z.string().optional() }),
    FilePreview,
  ),
  /** A PDF's page as a picture, `width` pixels wide. */
  'files.page': operation(
    'GET /files/page',
    OfFile.extend({ page: WholeNumber.min(1), width: WholeNumber.min(100).max(3000).default(1200) }),
    Image,
  ),
  /** In the user's editor, or a document in its own app. Only the desktop app does it. */
  'files.open': operation(
    'POST /files/open',
    OfFile.extend({ line: z.int().min(1).optional() }),
    z.object({ program: z.string() }),
  ),
}
