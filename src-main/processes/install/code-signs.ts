import type { BundledTool } from '@shared/processes'

/** Something that code does by the look of it. `needs` is the effect that would declare it: none declares hidden code. */
export interface Sign {
  what: string
  needs: BundledTool['effects'][number] | null
}

export const JAVASCRIPT = /\.[cm]?[jt]sx?$/i
export const OTHER_CODE =
  /\.(py[cw]?|rb|pl|php|lua|r|(ba|z)?sh|ps1|bat|cmd|vbs|node|wasm|exe|dll|so|dylib|jar)$/i

const MODULES: [RegExp, Sign['needs']][] = [
  [/^(child_process|cluster|worker_threads|execa|shelljs|cross-spawn|zx)$/, 'runs'],
  [/^(net|tls|dgram|dns|https?|http2|undici|axios|got|node-fetch|ws)$/, 'network'],
  [/^fs(-extra)?$/, 'reads'],
  [/^(vm|module|inspector|repl)$/, null],
]

const USES: (Sign & { pattern: RegExp })[] = [
  { what: 'uses fetch', needs: 'network', pattern: /(?<![\w$.])fetch\s*\(|\b(globalThis|global)\.fetch\b/ },
  { what: 'opens a WebSocket', needs: 'network', pattern: /\bnew\s+WebSocket\b/ },
  { what: 'uses eval', needs: null, pattern: /(?<![\w$.])eval\s*[()]|\b(globalThis|global)\.eval\b/ },
  {
    what: 'builds code from text',
    needs: null,
    pattern: /(?<![\w$.])Function\s*\(|['"`]data:[\w/]*javascript/,
  },
  {
    what: 'reaches into Node itself',
    needs: null,
    pattern: /\bprocess\.(binding|dlopen|getBuiltinModule)\b/,
  },
  {
    what: 'imports a module whose name it computes',
    needs: null,
    pattern: /(?<![\w$.])(import|require)\s*\((?!\s*(['"`])[^'"`$\n]{1,300}\2\s*[,)])/,
  },
]

const WRITE = /\b(writeFile|appendFile|createWriteStream|copyFile)(Sync)?\b/
/** Without fs, these words are most likely about something else. */
const WRITE_WITH_FS = /\b(unlink|rm|rmdir|mkdir|rename|cp|truncate|chmod|symlink)(Sync)?\s*\(/

const IMPORT = /\b(?:from|import|require)[\s(]{0,100}['"`](?:node:)?([\w-]{1,50})(?:\/\w{1,50})?['"`]/g

/** A hint from the text alone: code can hide from it. */
export function signsIn(code: string): Sign[] {
  const modules = new Set(Array.from(code.matchAll(IMPORT), ([, name = '']) => name))
  const writes =
    WRITE.test(code) || ((modules.has('fs') || modules.has('fs-extra')) && WRITE_WITH_FS.test(code))
  return [
    ...[...modules].flatMap((name) =>
      MODULES.filter(([pattern]) => pattern.test(name)).map(([, needs]) => ({
        what: `imports ${name}`,
        needs,
      })),
    ),
    ...(writes ? [{ what: 'changes files', needs: 'writes' as const }] : []),
    ...USES.filter(({ pattern }) => pattern.test(code)).map(({ what, needs }) => ({ what, needs })),
  ]
}
