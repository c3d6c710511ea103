import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, vi } from 'vitest'
import { removeFolder } from '../../testing/remove-folder'
import { decide, type Policy } from '../decide'
import { inspectCall } from '../inspect'
import type { Access } from '../request'
import { plainPolicy } from './plain-policy'

const FILES = {
  '.ssh/id_ed25519': 'key',
  '.loom/keys.json': '{}',
  '.loom/outputs/1/long.log': 'log',
  '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
  'notes.txt': 'notes',
  'project/.gitignore': '.env\ndeploy\n',
  'project/.env': 'TOKEN=secret',
  'project/.env.example': 'TOKEN=',
  'project/README.md': 'Read me',
  'project/package.json': '{}',
  'project/src/a.ts': 'a',
  'project/src/b.ts': 'b',
  'project/src/credentials.ts': 'c',
  'project/docs/my notes.md': 'notes',
  'project/deploy/server.key': 'key',
  'project/private/plan.md': 'plan',
}

/** A user's home with a repository in it, for all tests of a file. The commands are only ever judged. */
export function createBench() {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'loom-test-')))
  afterAll(() => removeFolder(root))
  const user = join(root, 'people/me')
  const workspace = join(user, 'project')
  const home = join(user, '.loom')
  vi.stubEnv('HOME', user)
  // With a terminal's variables, no login shell is asked for them.
  vi.stubEnv('TERM', 'xterm')
  vi.stubEnv('SERVICE_TOKEN', 'secret')

  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(user, path)), { recursive: true })
    writeFileSync(join(user, path), text)
  }
  const git = (folder: string, ...args: string[]) =>
    execFileSync('git', args, { cwd: join(user, folder), encoding: 'utf8', stdio: 'pipe' }).trim()
  const repository = (folder: string, files: Record<string, string> = {}) => {
    for (const [path, text] of Object.entries(files)) write(join(folder, path), text)
    git(folder, 'init')
    git(folder, 'add', '.')
    git(folder, 'commit', '-m', 'Start')
    return join(user, folder)
  }
  for (const [path, text] of Object.entries(FILES)) write(path, text)
  symlinkSync('.env', join(workspace, 'innocent.txt'))
  symlinkSync(user, join(workspace, 'away'))
  repository('project')
  git('project', 'remote', 'add', 'origin', join(root, 'remote.git'))

  const base = plainPolicy(workspace, home)
  const inspect = (
    command: string,
    policy: Partial<Policy> = {},
    access: Access = {},
    name = 'shell_execute',
  ) => inspectCall({ ...base, ...policy }, { name, effects: ['runs', 'writes'] }, { command, ...access })
  const judge = async (...call: Parameters<typeof inspect>) =>
    decide({ ...base, ...call[1] }, await inspect(...call))
  return { user, workspace, base, write, git, repository, inspect, judge }
}
