import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { unescape } from 'node:querystring'
import { fileURLToPath } from 'node:url'
import { LoomError } from '../errors'

export interface HubFile {
  repo: string
  revision: string
  path: string
}

export interface Source {
  /** The one spelling, for `model` in the config. */
  id: string
  /** Where the model is, or will be once it is downloaded. */
  file: string
  hub?: HubFile
}

const HUB_HOSTS = ['huggingface.co', 'www.huggingface.co', 'hf.co']
const SHORT_FORM = /^hf:(?:\/\/)?(\w[\w.-]*\/\w[\w.-]*)(?:@([\w.-]+))?\/(.+\.gguf)$/i
const PAGE = /^\/([^/]+\/[^/]+)\/(?:blob|resolve)\/([^/]+)\/(.+)$/
// Such a name would leave the models folder, or cannot be saved on Windows.
const BAD_NAME = /^\.*$|[\\:*?"<>|\0-\x1f]/
const SPLIT = /-\d{5}-of-(?!00001)\d{5}\.gguf$|\.gguf\.part\d+of\d+$/i

export function modelsFolder(home: string): string {
  return join(home, 'models')
}

/** A relative path starts at `base`. `mirror` is one more hub whose addresses are understood. */
export function parseSource(given: string, home: string, base = home, mirror?: string): Source {
  // A file manager's "Copy as path" adds the quotes.
  const text = given.trim().replace(/^(["'])(.+)\1$/, '$2')
  if (/^(hf:|https?:\/\/|(huggingface|hf)\.co\/)/i.test(text)) return hubSource(text, home, mirror)
  const path = /^file:\/\//i.test(text) ? pathAt(text) : text.replace(/^~(?=[\\/])/, () => homedir())
  const file = resolve(base, path)
  return { id: file, file }
}

export function splitError(name: string): LoomError {
  return new LoomError(
    'invalid_input',
    `${name} is one part of a split model, and Loom runs single files. Choose a smaller file, or join the parts with "llama-gguf-split --merge" and add the result.`,
  )
}

function pathAt(address: string): string {
  try {
    return fileURLToPath(address)
  } catch (cause) {
    throw new LoomError('invalid_input', `${address} is not a path on this computer. Give the file's path.`, {
      cause,
    })
  }
}

function hubSource(text: string, home: string, mirror: string | undefined): Source {
  const short = /^hf:/i.test(text) ? text : shortForm(text, mirror)
  if (SPLIT.test(short)) throw splitError(text)
  const [, repo, revision = 'main', path] = SHORT_FORM.exec(short) ?? []
  if (!repo || !path || path.split('/').some((name) => BAD_NAME.test(name))) {
    throw new LoomError(
      'invalid_input',
      `"${text}" does not name a GGUF file on Hugging Face. Write hf:owner/repo/file.gguf, or copy the file's address from the "Files" tab of the model's page. Download a file from elsewhere yourself, and give its path.`,
    )
  }
  const place = `${repo}${revision === 'main' ? '' : `@${revision}`}/${path}`
  return { id: `hf:${place}`, file: join(modelsFolder(home), place), hub: { repo, revision, path } }
}

/** Empty where the address is not that of a file on the hub. */
function shortForm(text: string, mirror: string | undefined): string {
  const address = /^https?:/i.test(text) ? text : `https://${text}`
  if (!URL.canParse(address)) return ''
  const { host, pathname } = new URL(address)
  const isHub = HUB_HOSTS.includes(host) || (mirror && URL.canParse(mirror) && new URL(mirror).host === host)
  const [, repo, revision, path] = PAGE.exec(unescape(pathname)) ?? []
  return isHub && path ? `hf:${repo}@${revision}/${path}` : ''
}
