import type { Job } from '../job'
import { CODE } from './code'
import { CONVERSATION } from './conversation'
import { FILES } from './files'
import { FINDING } from './finding'
import { OFFICE } from './office'

export const JOBS: Job[] = [...FINDING, ...FILES, ...CODE, ...OFFICE, ...CONVERSATION]
