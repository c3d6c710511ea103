import { homedir } from 'node:os'
import { join } from 'node:path'
import { findFiles } from './find-files'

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
  if (SYSTEM_SECRETS.test(path)) return true
  if (path.endsWith('/.npmrc')) return path === normal(join(homedir(), '.npmrc'))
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

/** Absolute paths, without those in dependency folders and in the depths of a huge tree. */
export async function findSensitiveFiles(folder: string): Promise<string[]> {
  return (await findFiles(folder, isSensitive)).files
}
