import { expect, it } from 'vitest'
import { looksLocal, remoteOf } from './source'

const GITHUB = 'https://github.com/acme/packs'

it.each([
  './x',
  '../a/b',
  '~/x',
  '/a/b',
  '.a/b',
  'x',
  'a/b/c',
  'a/b.yaml',
  'a/b.zip',
  'a/..',
  'C:\\a',
  'C:/a',
  'a\\b',
  '--upload-pack=x',
  '-oProxyCommand=x:y',
  'ext::sh -c x',
])('%s never goes to a server', (source) => expect(looksLocal(source)).toBe(true))

it.each([
  ['acme/packs', { url: GITHUB, ref: null, subfolder: null }],
  ['acme/packs@v1.0', { url: GITHUB, ref: 'v1.0' }],
  ['www.github.com/acme/packs/#dev:a\\b', { url: GITHUB, ref: 'dev', subfolder: 'a/b' }],
  [`${GITHUB}/tree/main/my%20pack?tab=readme`, { url: GITHUB, tree: 'main/my pack' }],
  [`${GITHUB}/blob/main/a.yaml#L3`, { kind: 'git', url: GITHUB, tree: 'main/a.yaml', ref: null }],
  [
    `${GITHUB}/archive/v1.tar.gz#:a`,
    { kind: 'download', url: `${GITHUB}/archive/v1.tar.gz`, subfolder: 'a' },
  ],
  [
    'https://me:pw@example.com/a@1.zip?private_token=t&v=2',
    { url: 'https://example.com/a@1.zip?v=2', ref: null },
  ],
  ['git+https://token@example.com/@me/a.git@v1', { url: 'https://example.com/@me/a.git', ref: 'v1' }],
  ['ssh://git:pw@example.com:22/a.git', { url: 'ssh://git@example.com:22/a.git', ref: null }],
  ['git@example.com:acme/a.git#:b', { url: 'git@example.com:acme/a.git', ref: null, subfolder: 'b' }],
])('%s is understood', (source, remote) => {
  expect(looksLocal(source)).toBe(false)
  expect(remoteOf(source, {})).toMatchObject(remote)
})

it.each([
  ['acme/packs#--upload-pack=x', 'is not the name of a branch'],
  ['acme/packs@a:refs/heads/b', 'is not the name of a branch'],
  ['acme/packs#main:../x', 'leads outside'],
  ['ssh://-oProxyCommand=x/a', 'no valid address'],
  ['ftp://example.com/a.zip', 'does not install from ftp://'],
  ['https://me:s3/cret@example.com/a', /^"https:\/\/example.com\/a" is no valid/],
  ['me:s3cret@github.com/acme/packs', /^"github.com\/acme\/packs" is no valid/],
])('%s is refused', (source, message) => expect(() => remoteOf(source, {})).toThrow(message))

it('a subfolder that no disk can hold is bad input', () => {
  expect(() => remoteOf('acme/packs', { subfolder: 'a\0b' })).toThrow('is not the name of a folder')
})

it('a field wins over what the source says', () => {
  expect(remoteOf('acme/packs#a:b', { ref: 'c' })).toMatchObject({ ref: 'c', subfolder: 'b' })
})
