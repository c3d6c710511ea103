import { z } from 'zod'
import { Image } from './messages'
import { InTask, operation, Path } from './operation'
import { ProcessDefinition } from './process-definition'
import { TableDetails } from './tool-details'

export const Deliverable = z.object({
  /** As the process names it. */
  path: z.string(),
  note: z.string(),
  phase: z.string(),
  /**
   * `written`: it is as this task left it. `earlier`: it is from before this task. `changed`: something else has
   * written it since. `refused`: it is no file, or leads out of the workspace.
   */
  state: z.enum(['missing', 'written', 'earlier', 'changed', 'refused']),
  /** Null where it is missing or refused. */
  file: z.object({ size: z.number(), modified_at: z.number() }).nullable(),
  /** Why it is refused. */
  problem: z.string().nullable(),
})
export type Deliverable = z.infer<typeof Deliverable>

export const PreviewPart = z.discriminatedUnion('type', [
  z.object({ type: z.literal('markdown'), text: z.string() }),
  /** `caption` names a page or a slide. */
  z.object({ type: z.literal('text'), caption: z.string(), text: z.string() }),
  TableDetails,
  z.object({ type: z.literal('image'), image: Image }),
])
export type PreviewPart = z.infer<typeof PreviewPart>

export const DeliverablePreview = z.object({
  parts: z.array(PreviewPart),
  /** The file holds more than `parts`. */
  truncated: z.boolean(),
  /** It is a document of which only the text is read, without its layout and pictures. */
  text_only: z.boolean(),
})
export type DeliverablePreview = z.infer<typeof DeliverablePreview>

export const ExportFormat = z.enum(['docx', 'pdf'])
export type ExportFormat = z.infer<typeof ExportFormat>

export const ExportedDeliverable = z.object({
  file_name: z.string(),
  /** Only the desktop app can make a PDF. Any other Loom gives a page with no scripts, for a browser to print. */
  content: z.discriminatedUnion('type', [
    z.object({ type: z.literal('file'), base64: z.string() }),
    z.object({ type: z.literal('page'), html: z.string() }),
  ]),
  /** What was left out. */
  notes: z.array(z.string()),
})
export type ExportedDeliverable = z.infer<typeof ExportedDeliverable>

const OfTask = InTask.extend({ path: Path })

/** All go by the definition that the task began with. None writes a file. */
export const deliverableOperations = {
  /** Null where it has no process. */
  'deliverables.definition': operation(
    'GET /tasks/:task_id/process',
    InTask,
    z.object({ definition: ProcessDefinition.nullable() }),
  ),
  /** In the order of the phases. */
  'deliverables.list': operation(
    'GET /tasks/:task_id/deliverables',
    InTask,
    z.object({ items: z.array(Deliverable) }),
  ),
  'deliverables.preview': operation('GET /tasks/:task_id/deliverables/preview', OfTask, DeliverablePreview),
  'deliverables.export': operation(
    'GET /tasks/:task_id/deliverables/export',
    OfTask.extend({ format: ExportFormat }),
    ExportedDeliverable,
  ),
}
