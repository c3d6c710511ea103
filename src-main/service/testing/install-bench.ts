import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { assert, onTestFinished } from 'vitest'
import type { Input } from '@shared/contract'
import { toLoomError } from '../../errors'
import { type Files, stubGitConfig } from '../../processes/install/testing/sources'
import { tempFolder } from '../../testing/temp'
import { openService } from '../service'

type Request = string | Input<'packages.review'>

export const definition = (version = '1', name = 'quotes'): string => `name: ${name}\nversion: "${version}"\n`

/** A Loom with these files in its home, and a folder in place of github.com. */
export async function startInstaller(files: Files = {}, gitConfig = '') {
  const github = stubGitConfig(gitConfig)
  const home = tempFolder(files)
  const service = await openService({ home, interactive: true })
  onTestFinished(() => service.close())
  const namesIn = (path: string): string[] =>
    existsSync(join(home, path)) ? readdirSync(join(home, path)).sort() : []
  const reviewOf = (request: Request) =>
    service.call('packages.review', typeof request === 'string' ? { source: request } : request)
  async function review(request: Request) {
    const found = await reviewOf(request)
    assert('definition' in found)
    return found
  }
  async function accept(id: string) {
    const done = await service.call('packages.install', { id })
    assert('process' in done)
    return done
  }
  return {
    ...{ home, github, service, reviewOf, review, accept, namesIn },
    install: async (request: Request) => accept((await review(request)).id),
    refusalOf: (request: Request): Promise<string> =>
      reviewOf(request).then(
        () => 'accepted',
        (error: unknown) => toLoomError(error).message,
      ),
    installed: (path: string): string => readFileSync(join(home, 'processes/quotes', path), 'utf8'),
  }
}
