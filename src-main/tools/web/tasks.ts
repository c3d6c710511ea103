import { readContent } from './content'
import { plainTexts, readDuckDuckGo } from './search/markup'

export const tasks = { readContent, readDuckDuckGo, plainTexts }
