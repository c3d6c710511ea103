import { once } from 'node:events'
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, vi } from 'vitest'
import { commit, git, repository, serve } from '../../processes/install/testing/sources'
import { tempFolder } from '../../testing/temp'
import { treeOf } from '../../testing/tree'
import { definition, startInstaller } from '../testing/install-bench'

it('takes a branch, a tag or a commit, and a subfolder, in each way of naming them', async () => {
  const loom = await startInstaller()
  const folder = repository({
    'process.yaml': definition('first'),
    'packs/a/process.yaml': definition('inner'),
  })
  const first = git(folder, 'rev-parse', 'HEAD')
  git(folder, 'tag', '--annotate', '--message=One', 'v1')
  git(folder, 'branch', 'feature/x')
  const last = commit(folder, { 'process.yaml': definition('last') })
  mkdirSync(join(loom.github, 'acme'))
  symlinkSync(folder, join(loom.github, 'acme/packs'))
  const [url, github] = [`file://${folder}`, 'https://github.com/acme/packs']
  const drive = join(tempFolder(), 'me@example.com')
  git(folder, 'clone', '--quiet', '.', drive)

  for (const [request, version, origin] of [
    [url, 'last', { source: url, ref: null, commit: last }],
    [`${url}#v1`, 'first', { source: url, ref: 'v1', commit: first }],
    [{ source: url, ref: first, subfolder: 'packs/a/' }, 'inner', { subfolder: 'packs/a', commit: first }],
    [`${folder}#${first.slice(0, 7)}`, 'first', { source: url, commit: first }],
    [`file://${drive}`, 'last', { source: `file://${drive}`, ref: null }],
    [`${drive}@v1`, 'first', { source: `file://${drive}`, ref: 'v1' }],
    ['acme/packs@feature/x', 'first', { source: github, ref: 'feature/x' }],
    ['github.com/acme/packs#main:packs/a', 'inner', { source: github, commit: last }],
    [`${github}/tree/feature/x/packs/a`, 'inner', { source: github, ref: 'feature/x', subfolder: 'packs/a' }],
  ] as const)
    expect(await loom.review(request)).toMatchObject({
      definition: { version },
      origin: { kind: 'git', ...origin },
    })

  expect(await loom.refusalOf(`${url}#v9`)).toContain('has no branch, tag or commit "v9"')
  expect(await loom.refusalOf(`${url}#abcdef1`)).toContain('has no branch, tag or commit')
  expect(await loom.refusalOf(`${url}#:packs`)).toContain('leave out the subfolder')
  expect(await loom.refusalOf('acme/none')).toContain('Git could not fetch https://github.com/acme/none')
  const workspace = tempFolder({ 'acme/packs/process.yaml': definition('local') })
  expect((await loom.review({ source: 'acme/packs', workspace })).definition.version).toBe('local')
})

it("copies the commit's bytes, with no hook, filter, submodule or change of line endings", async () => {
  const marks = tempFolder({ 'hooks/reference-transaction': '#!/bin/sh\ntouch "$0.ran"\n' })
  chmodSync(join(marks, 'hooks/reference-transaction'), 0o755)
  const attributes = '*.txt text eol=crlf filter=mark export-ignore\n'
  const folder = repository({
    'process.yaml': definition(),
    '.gitattributes': attributes,
    'a b.txt': 'a\nb\n',
    'run.sh': '',
    empty: '',
  })
  chmodSync(join(folder, 'run.sh'), 0o755)
  symlinkSync('a b.txt', join(folder, 'link'))
  git(folder, 'update-index', '--add', '--cacheinfo', `160000,${commit(folder)},vendor`)
  git(folder, 'commit', '--message=Submodule')
  const short = git(folder, 'rev-parse', '--short', 'HEAD')
  const loom = await startInstaller(
    {},
    `[core]\nautocrlf = true\nhooksPath = ${marks}/hooks\n[filter "mark"]\nsmudge = touch ${marks}/ran\n`,
  )

  const { id, notes } = await loom.review(`file://${folder}#${short}`)
  await loom.service.call('packages.install', { id })

  expect(['a b.txt', 'link', 'empty'].map(loom.installed)).toEqual(['a\nb\n', 'a\nb\n', ''])
  expect(statSync(join(loom.home, 'processes/quotes/run.sh')).mode & 0o100).toBe(0o100)
  expect(notes).toEqual(['"vendor" is a git submodule, and stays empty.'])
  expect(Object.keys(treeOf(marks))).toEqual(['hooks', 'hooks/reference-transaction'])
})

it('uses a login in the URL, and neither stores nor shows it', async () => {
  const folder = repository({ 'process.yaml': definition() })
  git(folder, 'update-server-info')
  const credentials = join(tempFolder(), 'credentials')
  const loom = await startInstaller({}, `[credential]\nhelper = store --file ${credentials}\n`)
  const { url } = await serve(({ headers, url = '' }, response) => {
    const file = join(folder, url.replace(/\?.*/, ''))
    if (headers.authorization !== `Basic ${btoa('me:s3cret')}`)
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end()
    else if (existsSync(file)) response.end(readFileSync(file))
    else response.writeHead(404).end()
  })
  const as = (login: string): string => `${url.replace('//', `//${login}@`)}/.git`

  expect(await loom.refusalOf(`${url}/.git`)).toContain('needs a login')
  expect(await loom.refusalOf(as('me:wr0ng'))).toMatch(/^(?!.*wr0ng).*needs a login/)
  const result = await loom.install(as('me:s3cret'))
  expect(result.process.installed?.source).toBe(`${url}/.git`)
  expect(JSON.stringify([result, treeOf(loom.home)])).not.toContain('s3cret')
  expect(existsSync(credentials)).toBe(false)
})

it("reaches an scp-like address through the user's ssh command", async () => {
  const folder = repository({ 'process.yaml': definition() })
  const ssh = join(tempFolder(), 'ssh')
  writeFileSync(ssh, '#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n', { mode: 0o755 })
  const loom = await startInstaller()
  vi.stubEnv('GIT_SSH_COMMAND', ssh)
  expect((await loom.review(`git@host.invalid:${folder}@main`)).origin).toMatchObject({
    source: `git@host.invalid:${folder}`,
    ref: 'main',
  })
})

it('reports its progress, and a cancel ends git and leaves nothing', async () => {
  const loom = await startInstaller()
  const { url, server } = await serve(() => undefined)
  const refusal = loom.refusalOf({ id: 'slow', source: `${url}/packs.git` })
  const [, response] = await once(server, 'request')
  const hungUp = once(response, 'close')
  expect(await loom.service.call('packages.progress', { id: 'slow' })).toMatchObject({
    progress: { step: 'Fetching the repository' },
  })
  await loom.service.call('packages.discard', { id: 'slow' })
  await hungUp
  expect(await refusal).toContain('Cancelled')
  expect(await loom.service.call('packages.progress', { id: 'slow' })).toEqual({ progress: null })
  expect(loom.namesIn('packages/staging')).toEqual([])
})
