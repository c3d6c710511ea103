/** `${NAME}`, `${NAME:-default}`, `${kind:NAME}` and opencode's `{env:NAME}`. A second `$` makes it plain text. */
const REFERENCE = /\$?\$\{(?:(env|key|input):(?!-))?([\w./-]+)(?::-([^}]*))?\}|\{(env|file):([^}]+)\}/g

const WORKSPACE_NAMES = ['workspaceFolder', 'workspaceRoot', 'CLAUDE_PROJECT_DIR', 'LOOM_WORKSPACE', 'PWD']
const FIXED_NAMES = ['userHome', 'pathSeparator', '/']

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

/** Whether a variable or a header is, by its name, one that holds a secret. */
export function namesSecret(name: string): boolean {
  const secret = /key|token|secret|passw|authorization|cookie|credential|(^|[_-])(pat|pass|auth)$/i
  return secret.test(name) && !/[_-](path|file|dir|url)$/i.test(name)
}
