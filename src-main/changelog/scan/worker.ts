import { join } from 'node:path'
import { workerData } from 'node:worker_threads'
import { answerRequests } from '../../worker-channel'
import { Scanner } from './scanner'
import { StatHelpers } from './stat-helpers'

answerRequests(new Scanner(String(workerData), new StatHelpers(join(import.meta.dirname, 'stat-worker.js'))))
