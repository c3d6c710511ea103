import { answerRequests } from '../worker-channel'
import { parseHere } from './parsing'

answerRequests({ handle: parseHere })
