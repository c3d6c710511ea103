const WAY_OUT = 'If it needs that, call shell_execute with unsandboxed: true, which asks the user.'

interface Sign {
  pattern: RegExp
  cause: string
  /** A pipe into `tail` hides the exit code, so the plainest signs count without one. */
  alone?: boolean
}

const SIGNS: Sign[] = [
  { pattern: /^(bwrap|apply-seccomp|sandbox-exec): /m, cause: 'could not start, and nothing ran' },
  {
    pattern: /Read-only file system|EROFS: |or resource busy|EBUSY: /i,
    cause: 'allows writes only in the workspace and temporary folders, and not to secrets, hooks or settings',
    alone: true,
  },
  {
    pattern:
      /not resolve host|name resolution|EAI_AGAIN|ENOTFOUND|ENETUNREACH|Network is unreachable|ECONNREFUSED|Connection refused|(Couldn't|Failed to) connect/i,
    cause: 'has no network but its HTTP proxy, which ssh and some programs do not use',
  },
  {
    pattern: /Permission denied|not permitted|EACCES|EPERM|new privileges|not read Username|docker\.sock/i,
    cause: 'keeps commands from secrets such as .env, from logins, from sudo and from Unix sockets',
  },
]

/** A note, where a failure looks like the sandbox's doing. */
export function sandboxHint({ output, exitCode }: { output: string; exitCode: number | null }): string[] {
  const sign = SIGNS.find(({ pattern, alone }) => (alone || exitCode !== 0) && pattern.test(output))
  return sign ? [`[This may be the sandbox, which ${sign.cause}. ${WAY_OUT}]`] : []
}
