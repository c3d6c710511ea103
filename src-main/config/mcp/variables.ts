/** `${NAME}`, `${NAME:-default}`, `${kind:NAME}` and opencode's `{env:NAME}`. A second `$` makes it plain text. */
const REFERENCE =
  /\$?\$\{(?:(env|key|input):(?!-))?([\w./-]+)(?::-([^}]{0,2000}))?\}|\{(env|file):([^}]{1,2000})\}/g

const WORKSPACE_NAMES = ['workspaceFolder', 'workspaceRoot', 'CLAUDE_PROJECT_DIR', 'LOOM_WORKSPACE', 'PWD']
const FIXED_NAMES = ['userHome', 'pathSeparator', '/']

const SECRET_NAME = /key|token|secret|passw|authorization|cookie|credential|(^|[_-])(pat|pass|auth)$/i
const HARMLESS_NAME = /[_-](path|file|dir|url|uri|host|name)$|(project|space)[_-]?key|keyword|tokenizer/i
const PATH = /^(~|\.\.?|[a-z]:)[\\/]|^\/[^+=]*\.\w+$/i
const ADDRESS_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/

export interface Reference {
  /** `key` is in Loom's key storage. `input` and `file` are what other programs ask for or read. */
  kind: 'env' | 'workspace' | 'fixed' | 'key' | 'input' | 'file'
  name: string
  fallback?: string
}

export function fillIn(text: string, valueOf: (reference: Reference, written: string) => string): string {
  return text.replace(REFERENCE, (written, ...groups: (string | undefined)[]) => {
    if (written.startsWith('$$')) return written.slice(1)
    const name = groups[1] ?? groups[4] ?? ''
    return valueOf({ kind: kindOf(groups[0] ?? groups[3], name), name, fallback: groups[2] }, written)
  })
}

export function referencesIn(texts: readonly string[]): Reference[] {
  const found: Reference[] = []
  for (const text of texts) fillIn(text, (reference) => String(found.push(reference)))
  return found
}

function kindOf(prefix: string | undefined, name: string): Reference['kind'] {
  if (prefix === 'key' || prefix === 'input' || prefix === 'file') return prefix
  if (WORKSPACE_NAMES.includes(name) || name === 'workspaceFolderBasename') return 'workspace'
  return FIXED_NAMES.includes(name) ? 'fixed' : 'env'
}

/** Judged by the name of the variable or header. A secret is hidden wherever it turns up, so a path must not pass for one. */
export function holdsSecret(name: string, value: string): boolean {
  if (ADDRESS_WITH_PASSWORD.test(value)) return true
  return SECRET_NAME.test(name) && !HARMLESS_NAME.test(name) && !PATH.test(value)
}
