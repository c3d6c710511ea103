import type { Redirection } from 'unbash'
import { DOWNLOADED, FROM_FILE } from './computed'
import { inspectRedirect } from './files'
import { addPart, type Frame, stream, type Stream, type Survey } from './survey'
import type { Expansion } from './words'

/** Resolves to what the command then reads. */
export async function inspectRedirects(
  survey: Survey,
  redirects: readonly Redirection[],
  expansion: Expansion,
  frame: Frame,
): Promise<Stream> {
  let { input } = frame
  for (const redirect of redirects) {
    const { descriptor, operator } = redirect
    if (descriptor?.type === 'FileDescriptorVariable')
      addPart(survey, frame, { text: `{${descriptor.name}}${operator}` })
    let fed: string | undefined
    if (redirect.type === 'HereDoc') {
      const { parts, text } = redirect.body
      const literal = redirect.delimiter?.quoted ? text : text.replace(/\\([\\$`])|\\\n/g, '$1')
      fed = parts ? await expansion.quotedText(parts) : literal
      if (operator === '<<-') fed = fed.replace(/^\t+/gm, '')
    } else if (redirect.type === 'HereString') {
      fed = redirect.target && `${await expansion.text(redirect.target)}\n`
    } else if (redirect.target) {
      const targets = await expansion.fields(redirect.target)
      if (operator.endsWith('&') && targets.every((target) => /^(\d+-?|-)$/.test(target))) continue
      await inspectRedirect(
        survey,
        frame,
        expansion.world.cwd,
        `${operator} ${redirect.target.text}`,
        targets,
      )
      if (operator === '<') fed = targets.includes(DOWNLOADED) ? DOWNLOADED : FROM_FILE
    }
    const isInput =
      descriptor === undefined || (descriptor.type === 'FileDescriptor' && descriptor.value === 0)
    if (fed !== undefined) input = stream(isInput ? fed : input.text + fed + FROM_FILE)
  }
  return input
}
