import { buildIfStale } from './lib/build.mjs'
import { ensureDependencies } from './lib/dependencies.mjs'
import { Failure, main } from './lib/report.mjs'
import { requireSupportedNode } from './lib/system.mjs'

const { _PACOTE_NO_PREPARE_: gitSource, npm_config_global, npm_config_install_links } = process.env

// npm runs this before it packs a checkout, and so also when it installs from git.
await main(async () => {
  requireSupportedNode()
  if (gitSource && npm_config_global === 'true' && npm_config_install_links !== 'true') {
    throw new Failure(
      'npm would link Loom to a temporary clone, which it then deletes. To install globally from git, add --install-links.',
    )
  }
  await ensureDependencies()
  await buildIfStale()
})
