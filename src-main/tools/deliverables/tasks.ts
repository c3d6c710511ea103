import type { Picture } from '../office/document/inlines'
import { markdownOf } from './to-markdown'

export const tasks = {
  markdownOf,
  toHtml: async (markdown: string, title: string, pictures: Map<string, Picture>): Promise<string> =>
    (await import('./to-html')).toHtml(markdown, title, pictures),
}
