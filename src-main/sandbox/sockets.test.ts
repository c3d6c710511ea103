import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import type { Launch } from '../shell/enclosure'
import { temporaryFolders } from '../workspace/places'
import { enterBubblewrap } from './bubblewrap'
import { realPathsOf } from './disk'
import { sandboxHint } from './hints'
import { probe, type Programs } from './probe'
import { setUp } from './testing/run'

test("a command cannot talk to another program's Unix socket, wherever and however that was made", async () => {
  const { run, workspace, userHome } = setUp({ 'sub/a': '' })
  const onConnection = vi.fn()
  const abstract = `loom-test-${process.pid}`
  for (const path of [`${workspace}/sub/a b`, `${userHome}/agent`, `${userHome}/new`, `\0${abstract}`]) {
    const server = createServer(onConnection).listen(path)
    onTestFinished(() => void server.close())
    await once(server, 'listening')
  }
  renameSync(join(userHome, 'new'), join(userHome, 'renamed'))
  const other = spawn('socat', ['UNIX-LISTEN:relative', 'SYSTEM:true'], { cwd: workspace })
  onTestFinished(() => void other.kill())
  await vi.waitFor(() => expect(existsSync(join(workspace, 'relative'))).toBe(true))

  const calls = 'for to in sub/a?b ~/agent ~/renamed relative; do socat -u - "UNIX-CONNECT:$to"; done'
  const text = await run(`mv sub moved; ${calls}; socat -u - ABSTRACT-CONNECT:${abstract}`)
  expect(text.match(/E .*connect\(.*(refused|denied)/g)).toHaveLength(5)
  expect(onConnection).not.toHaveBeenCalled()
})

test("a command starts though another program has just quit, and taken its socket's folder along", async () => {
  const { workspace, userHome } = setUp()
  const theirs = join(workspace, 'theirs')
  mkdirSync(theirs)
  const server = createServer().listen(join(theirs, 'socket'))
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  const { linux } = (await probe(process.env)) as Required<Programs>
  // The sockets of other tests come and go there.
  const others = (await realPathsOf(temporaryFolders())).map((path) => ({
    path,
    allows: 'nothing' as const,
    folder: true,
  }))
  await enterBubblewrap(linux, { command: 'echo ran', cwd: workspace, env: {} } as Launch, {
    walls: [...others, { path: workspace, allows: 'write', folder: true }],
    standIns: new Map(),
    folder: userHome,
    ports: [],
    linked: false,
  })
  const options = readFileSync(join(userHome, 'options'), 'utf8').split('\0').slice(0, -1)
  expect(options).toContain(theirs)

  rmSync(theirs, { recursive: true })
  expect(execFileSync(linux.bwrap, [...options, 'echo', 'ran'], { encoding: 'utf8' })).toBe('ran\n')
})

test('its own sockets work, and /run shows none of the services', async () => {
  const serve = `socat UNIX-LISTEN:own 'SYSTEM:echo heard' &`
  const text = await setUp().run(`${serve} socat -u UNIX-CONNECT:own,retry=200,interval=0.02 -; ls /run/lock`)
  expect(text).toMatch(/^heard\nls: .*No such file/)
})

test('a socket that is out of reach is named as the cause, also behind a pipe', () => {
  const output = 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock.'
  expect(sandboxHint({ output, exitCode: 0 }).join()).toMatch(/Unix sockets.*unsandboxed: true/)
})

test('a search that met a hidden file is not told to leave the sandbox', () => {
  const [hint] = sandboxHint({ output: 'a.txt:1:x\ngrep: ./.env: Permission denied', exitCode: 2 })
  expect(hint).toMatch(/secrets such as .env. All other files were searched.\]$/)
})
