import { readdir } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { unlessCode } from '../workspace/paths'

/** Files and folders that hold logins, from the user's home. They are as secret under any other folder. */
const SECRET_PLACES = [
  '.ssh',
  '.aws',
  '.azure',
  '.gnupg',
  '.netrc',
  '_netrc',
  '.pgpass',
  '.my.cnf',
  '.pypirc',
  '.s3cfg',
  '.boto',
  '.vault-token',
  '.git-credentials',
  '.password-store',
  '.kube/config',
  '.docker/config.json',
  '.cargo/credentials',
  '.cargo/credentials.toml',
  '.gem/credentials',
  '.terraform.d/credentials.tfrc.json',
  '.cache/huggingface/token',
  '.config/gh',
  '.config/glab-cli',
  '.config/gcloud',
  '.config/git/credentials',
  '.config/rclone',
  '.local/share/keyrings',
  'Library/Keychains',
  'AppData/Roaming/GitHub CLI',
  'AppData/Roaming/gcloud',
]

/** Relative to the user's home. A project's .npmrc is ordinary settings, but the user's holds tokens. */
export const HOME_SECRETS: readonly string[] = [...SECRET_PLACES, '.npmrc']

const SECRET_NAMES = [
  /^\.env(rc)?([._~-].*)?$/,
  /.\.env$/,
  /^\.dev\.vars(\..+)?$/,
  /^id_(rsa|dsa|ecdsa|ed25519)([._-].*)?$/,
  /^ssh_host_.+_key$/,
  /.\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|keychain|keychain-db)$/,
  /^\.?(credentials|secrets)\.(json|ya?ml|toml|ini|xml|csv|txt)$/,
  /^(client_secret|service[_-]?account[_-]?key).*\.json$/,
  /^service[_-]account\.json$/,
  /^\.(htpasswd|credentials|secrets)$/,
]

const HARMLESS_NAMES = [
  /(^|[._-])(example|sample|template|tmpl|dist|schema)([._-]|$)/,
  /\.(pub|md|[cm]?[jt]sx?|py|rb|go|rs)$/,
  /(^|[._-])(pub|public|pubkey|publickey)([._-]key)?\.(pem|key)$/,
  /(^|[._-])(ca|cacerts?|certs?|certificate|chain|fullchain|ca-bundle|crt|csr)\.pem$/,
]

const SYSTEM_SECRETS = /^\/proc\/.+\/environ$|^(\/private)?\/etc\/(g?shadow-?|master\.passwd)$/

const PLACES = SECRET_PLACES.map((place) => `/${place.toLowerCase()}/`)

/** Judged by the path alone, in any letter case. */
export function isSensitive(absolutePath: string): boolean {
  const path = normal(absolutePath)
  if (SYSTEM_SECRETS.test(path) || path === normal(join(homedir(), '.npmrc'))) return true
  if (PLACES.some((place) => `${path}/`.includes(place))) return !path.endsWith('.pub')
  const name = path.slice(path.lastIndexOf('/') + 1)
  return SECRET_NAMES.some((secret) => secret.test(name)) && !HARMLESS_NAMES.some((safe) => safe.test(name))
}

/** Windows opens the same file with dots, spaces or a stream's name after its own. */
function normal(path: string): string {
  return path
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/::\$data$/, '')
    .replace(/(?<![. ])[. ]+$/, '')
}

const SKIPPED = new Set([
  '.git',
  'node_modules',
  'bower_components',
  'vendor',
  '.venv',
  'venv',
  'site-packages',
  '__pycache__',
  '.tox',
  '.gradle',
  '.next',
  'Pods',
])
const UNREADABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG', 'EINVAL', 'EIO', 'ESRCH']
const MAX_FOLDERS = 4000
const MAX_ENTRIES = 60_000
const MAX_FOUND = 200
const AT_ONCE = 32

/** Absolute paths, upper levels first, so that the limits cut off only the depths of a huge tree. No links. */
export async function findSensitiveFiles(folder: string, signal?: AbortSignal): Promise<string[]> {
  const found: string[] = []
  const folders = [folder]
  let entries = 0
  for (let next = 0; next < Math.min(folders.length, MAX_FOLDERS);) {
    signal?.throwIfAborted()
    const batch = folders.slice(next, next + AT_ONCE)
    next += batch.length
    await Promise.all(
      batch.map(async (parent) => {
        const listed = (await unlessCode(readdir(parent, { withFileTypes: true }), UNREADABLE)) ?? []
        for (const entry of listed) {
          if (++entries > MAX_ENTRIES) return
          const path = join(parent, entry.name)
          if (entry.isDirectory() && !SKIPPED.has(entry.name)) folders.push(path)
          else if (entry.isFile() && isSensitive(path)) found.push(path)
        }
      }),
    )
    if (entries > MAX_ENTRIES || found.length >= MAX_FOUND) break
  }
  return found.toSorted().slice(0, MAX_FOUND)
}
