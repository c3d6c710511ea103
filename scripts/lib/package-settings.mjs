import { Failure } from './report.mjs'

/** @typedef {import('electron-builder').Configuration} Configuration */

/** A deb must name both. Loom has no address of its own, so these are the copyright's holder and the manual. */
const MAINTAINER = 'Loom contributors'
const HOMEPAGE = 'file:///opt/Loom/resources/docs/installing.md'

const NOTARY = ['APPLE_ID', 'APPLE_APP_SPECIFIC_PASSWORD', 'APPLE_TEAM_ID']
const AZURE = [
  'AZURE_TENANT_ID',
  'AZURE_CLIENT_ID',
  'AZURE_CLIENT_SECRET',
  'AZURE_SIGNING_ENDPOINT',
  'AZURE_SIGNING_ACCOUNT',
  'AZURE_SIGNING_PROFILE',
  'AZURE_SIGNING_PUBLISHER',
]

/**
 * A workflow passes a secret that does not exist as empty text, which electron-builder would take for a file's name.
 * @param {NodeJS.ProcessEnv} env
 * @returns {void}
 */
export function dropEmptySecrets(env) {
  for (const [name, value] of Object.entries(env)) {
    if (/^(CSC|WIN_CSC|APPLE|AZURE)_/.test(name) && !value?.trim()) delete env[name]
  }
}

/**
 * What a release adds to electron-builder.yml.
 * @param {NodeJS.Platform} platform
 * @param {NodeJS.ProcessEnv} env
 * @returns {{ config: Configuration, signing: string }} With how it is signed, in words.
 */
export function releaseSettings(platform, env) {
  const homepage = env.LOOM_HOMEPAGE || (platform === 'linux' ? HOMEPAGE : undefined)
  const { config, signing } =
    platform === 'darwin' ? forMac(env) : platform === 'win32' ? forWindows(env) : forLinux(env)
  // Other builds keep the inspector, through which a window test attaches.
  const electronFuses = { enableNodeCliInspectArguments: false }
  return { config: { ...config, electronFuses, ...(homepage && { extraMetadata: { homepage } }) }, signing }
}

/** @type {(env: NodeJS.ProcessEnv) => ReturnType<typeof releaseSettings>} */
const forMac = (env) => {
  const notarize = hasAll(env, NOTARY)
  if (env.CSC_LINK || env.CSC_NAME) {
    const signing = notarize ? 'signed and notarised' : 'signed, but not notarised'
    return { config: { forceCodeSigning: true, mac: { notarize } }, signing }
  }
  if (notarize) throw new Failure('Apple notarises only a signed app. Set CSC_LINK too, or unset APPLE_ID.')
  // Apple silicon runs nothing without a signature, and packaging breaks the one that Electron came with.
  return { config: { mac: { identity: '-', notarize } }, signing: 'unsigned, but for an ad-hoc signature' }
}

/** @type {(env: NodeJS.ProcessEnv) => ReturnType<typeof releaseSettings>} */
const forWindows = (env) => {
  if (hasAll(env, AZURE)) {
    const azureSignOptions = {
      endpoint: String(env.AZURE_SIGNING_ENDPOINT),
      codeSigningAccountName: String(env.AZURE_SIGNING_ACCOUNT),
      certificateProfileName: String(env.AZURE_SIGNING_PROFILE),
      publisherName: String(env.AZURE_SIGNING_PUBLISHER),
    }
    return { config: { forceCodeSigning: true, win: { azureSignOptions } }, signing: 'signed through Azure' }
  }
  const isSigned = Boolean(env.WIN_CSC_LINK || env.CSC_LINK)
  return { config: { forceCodeSigning: isSigned }, signing: isSigned ? 'signed' : 'unsigned' }
}

/** @type {(env: NodeJS.ProcessEnv) => ReturnType<typeof releaseSettings>} */
const forLinux = (env) => ({
  config: { linux: { maintainer: env.LOOM_MAINTAINER || MAINTAINER } },
  signing: 'unsigned',
})

/**
 * Half a set of credentials is a mistake, and must not give an unsigned release in silence.
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} names
 * @returns {boolean}
 */
function hasAll(env, names) {
  const missing = names.filter((name) => !env[name])
  if (missing.length === 0 || missing.length === names.length) return missing.length === 0
  throw new Failure(`Set ${missing.join(', ')} too, or none of ${names.join(', ')}.`)
}
