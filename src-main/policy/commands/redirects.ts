import { resolve } from 'node:path'
import type { Redirection } from 'unbash'
import { refused } from './catastrophes'
import { DOWNLOADED, FROM_FILE, isComputed } from './computed'
import { DISK, touchesOf } from './files'
import { addPart, type Frame, isNear, stream, type Stream, type Survey } from './survey'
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

/** `text` is the operator and its word. */
export async function inspectRedirect(
  survey: Survey,
  frame: Frame,
  cwd: string,
  text: string,
  targets: string[],
): Promise<void> {
  const writes = /^(>|&>|<>)/.test(text)
  const touches = await touchesOf(survey, cwd, targets, writes ? 'writes' : 'reads')
  if (touches.length === 0) return
  const { policy } = survey
  const isOrdinary = !targets.some(isComputed) && touches.every(({ path }) => isNear(policy, path))
  const overwritesDisk =
    writes && touches.some(({ path }) => DISK.test(path) || path === resolve('/etc/passwd'))
  const concerns = overwritesDisk
    ? [refused('would overwrite a device or a file that the system needs.')]
    : []
  addPart(survey, frame, { text, need: !isOrdinary ? 'run' : writes ? 'edit' : 'nothing', touches, concerns })
}
