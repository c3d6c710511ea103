import { workerData } from 'node:worker_threads'
import { answerRequests } from '../../worker-channel'
import { Scanner } from './scanner'

answerRequests(new Scanner(String(workerData)))
