import type { fileOperations } from '@shared/files'

export const FILE_SUMMARIES: Record<keyof typeof fileOperations, string> = {
  'files.find': "Find a workspace's files and folders by a few letters of their paths",
  'files.list': 'List one folder of a workspace',
  'files.resolve': 'Find out which files of a workspace some paths mean',
  'files.preview': 'Read a file of a workspace for showing',
  'files.page': 'Draw a page of a PDF',
  'files.open': "Open a file in the user's editor, which only the desktop app does",
}
