import { workerData } from 'node:worker_threads'
import { answerRequests } from '../worker-channel'
import { Backend } from './backend'

answerRequests(new Backend(String(workerData)))
