import { Failure } from './report.mjs'

/** @returns {boolean} */
export function isRoot() {
  return process.getuid?.() === 0
}

/** @returns {boolean} */
export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/**
 * @param {string} version
 * @param {number} major
 * @param {number} [minor]
 * @returns {boolean}
 */
function isAtLeast(version, major, minor = 0) {
  const [ownMajor = 0, ownMinor = 0] = version.split('.').map(Number)
  return ownMajor > major || (ownMajor === major && ownMinor >= minor)
}

/**
 * The build and Electron's downloader require() ES modules, which came with Node 20.19 and 22.12.
 * @param {string} version
 * @returns {boolean}
 */
export function isSupportedNode(version) {
  return isAtLeast(version, 22, 12) || (isAtLeast(version, 20, 19) && !isAtLeast(version, 21))
}

/** @returns {void} */
export function requireSupportedNode() {
  const { node } = process.versions
  if (isSupportedNode(node)) return
  throw new Failure(
    `This is Node ${node}. Loom needs 22.12 or later, or 20.19 or later in the 20 line. Get it from https://nodejs.org.`,
  )
}
