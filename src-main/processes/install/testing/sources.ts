import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { Header, type HeaderData } from 'tar'
import { onTestFinished, vi } from 'vitest'
import { tempFolder } from '../../../testing/temp'

export type Files = Record<string, string | Buffer>

export function git(folder: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim()
}

/** Gives the commit's id. */
export function commit(folder: string, files: Files = {}): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  git(folder, 'add', '--force', '.')
  git(folder, 'commit', '--quiet', '--message=Change')
  return git(folder, 'rev-parse', 'HEAD')
}

export function repository(files: Files): string {
  const folder = tempFolder()
  git(folder, 'init', '--quiet', '--initial-branch=main')
  commit(folder, files)
  return folder
}

/** The user's git config for this test. With it, github.com is the folder that this gives. */
export function stubGitConfig(more = ''): string {
  const github = tempFolder()
  writeFileSync(join(github, 'config'), `[url "file://${github}/"]\ninsteadOf = https://github.com/\n${more}`)
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(github, 'config'))
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1')
  onTestFinished(() => void vi.unstubAllEnvs())
  return github
}

export type TarEntry = HeaderData & { content?: string }

/** Also with entries that no archiver would write. */
export function tarOf(entries: TarEntry[], { gzip = true } = {}): Buffer {
  const blocks = entries.flatMap(({ content = '', ...data }) => {
    const [header, body] = [Buffer.alloc(512), Buffer.from(content)]
    new Header({ type: 'File', mode: 0o644, size: body.length, mtime: new Date(0), ...data }).encode(header)
    return [header, body, Buffer.alloc(-body.length & 511)]
  })
  const tar = Buffer.concat([...blocks, Buffer.alloc(1024)])
  return gzip ? gzipSync(tar) : tar
}

export async function serve(listener: RequestListener): Promise<{ url: string; server: Server }> {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server }
}
