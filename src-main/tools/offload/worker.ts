import { answerRequests } from '../../worker-channel'
import { runTask } from './tasks'

answerRequests({ handle: runTask })
