import { cutLine } from '../workspace/lines'

const WAY_OUT = 'If it needs that, call shell_execute with unsandboxed: true, which asks the user.'

interface Sign {
  pattern: RegExp
  cause: string
  /** A pipe into `tail` hides the exit code, so the plainest signs count without one. */
  alone?: boolean
  wayOut?: string
}

const SIGNS: Sign[] = [
  { pattern: /^(bwrap|sandbox-exec): /m, cause: 'could not start, and nothing ran' },
  {
    pattern:
      /Read-only file system|EROFS: |or resource busy|EBUSY: |User installation could not be completed/i,
    cause: 'allows writes only in the workspace and temporary folders, and not to secrets, hooks or settings',
    alone: true,
  },
  {
    pattern:
      /listen EPERM|docker\.sock|connect to the Docker|\.s\.PGSQL|mysqld?\.sock|your authentication agent|connect to (\w+ (scope )?)?bus/i,
    cause: "keeps commands from the machine's Unix sockets, such as Docker's, and on macOS from their own",
    alone: true,
  },
  {
    pattern:
      /not resolve host|name resolution|EAI_AGAIN|ENOTFOUND|ENETUNREACH|Network is unreachable|ECONNREFUSED|Connection refused|(Couldn't|Failed to) connect/i,
    cause: 'has no network but its HTTP proxy, which ssh and some programs do not use',
  },
  {
    pattern: /^([ef]?grep|rg): .*Permission denied/m,
    cause: 'keeps searches out of secrets such as .env',
    wayOut: 'All other files were searched.',
  },
  {
    pattern: /Permission denied|not permitted|EACCES|EPERM|new privileges|not read Username/i,
    cause:
      "keeps commands from secrets such as .env, from logins, from sudo and from other programs' Unix sockets",
  },
]

const RUNS_PROJECT =
  /(?<![\w./-])(npm|npx|pnpm|yarn|bunx?|deno|node|tsx|vite|next|python3?|pytest|uv|poetry|flask|uvicorn|make|cargo|go|php|rails|bundle)(\s|$)/

/** Most programs that load a .env go on without it in silence, and a build then lacks its values. */
export function hiddenEnvNote(command: string, hidden: string[]): string | undefined {
  const [first, ...others] = hidden.filter((path) => /(^|\/)\.env(\.[^/]+)?$/.test(path))
  if (first === undefined || !RUNS_PROJECT.test(command)) return undefined
  const names = cutLine([first, ...others].join(', '), 100)
  return `[The sandbox hides ${names}, so programs run without those values. Where one needs them, start the command with "cat ${cutLine(first, 100)} >/dev/null;", which asks the user.]`
}

/** A note, where a failure looks like the sandbox's doing. */
export function sandboxHint({ output, exitCode }: { output: string; exitCode: number | null }): string[] {
  const sign = SIGNS.find(({ pattern, alone }) => (alone || exitCode !== 0) && pattern.test(output))
  return sign ? [`[This may be the sandbox, which ${sign.cause}. ${sign.wayOut ?? WAY_OUT}]`] : []
}
