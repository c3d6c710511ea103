import type { Deliverable } from '@shared/deliverables'
import { CircleAlert, CircleDashed, FileCheck, FileClock, FilePen } from 'lucide-react'
import type { Look } from '../ui/look'

export const LOOKS: Record<Deliverable['state'], Look> = {
  missing: { icon: CircleDashed, label: 'Not there' },
  written: { icon: FileCheck, label: 'Written', tone: 'good' },
  earlier: { icon: FileClock, label: 'From before this run', tone: 'warn' },
  changed: { icon: FilePen, label: 'Changed outside this run', tone: 'warn' },
  refused: { icon: CircleAlert, label: 'Cannot be opened', tone: 'bad' },
}
