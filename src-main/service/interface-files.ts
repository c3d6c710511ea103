import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { unlessCode } from '../workspace/paths'

/** No remote content, no inline script and no frames. Monaco needs inline styles and its own worker. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data: blob:",
  "connect-src 'self'",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ttf': 'font/ttf',
  '.woff2': 'font/woff2',
}

export interface InterfaceFile {
  data: Buffer<ArrayBuffer>
  headers: Record<string, string>
}

/** The built window's files, served alike to Electron and to a browser. Undefined for any other path. */
export async function interfaceFile(folder: string, pathname: string): Promise<InterfaceFile | undefined> {
  const name = pathname === '/' ? '/index.html' : pathname
  const type = CONTENT_TYPES[extname(name)]
  if (!type || !/^(\/assets)?\/[\w-][\w.-]*$/.test(name)) return undefined
  const data = await unlessCode(readFile(join(folder, name)), ['ENOENT', 'ENAMETOOLONG'])
  if (!data) return undefined
  return {
    data,
    headers: {
      'Content-Type': type,
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'X-Content-Type-Options': 'nosniff',
      'Referrer-Policy': 'no-referrer',
      // An asset's name holds its hash.
      'Cache-Control': name.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
    },
  }
}
