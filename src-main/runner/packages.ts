import { existsSync } from 'node:fs'
import { join } from 'node:path'
import pinned from './packages.json' with { type: 'json' }

export interface Package {
  /** Its folder, as in a lockfile. */
  path: string
  version: string
  integrity: string
  bytes: number
}

export const RUNNER_VERSION = pinned.version

const PLATFORM = `${process.platform}-${process.arch}`
const BINARIES: Record<string, Package> = pinned.binaries
const VULKAN = BINARIES[`${PLATFORM}-vulkan`]

/** Exists only once the runner is whole. */
export function runnerFolder(home: string): string {
  return join(home, 'runner', `${RUNNER_VERSION}-${PLATFORM}`)
}

export function libraryIn(folder: string): string {
  return join(folder, 'node_modules', 'node-llama-cpp', 'dist', 'index.js')
}

export function isInstalled(home: string): boolean {
  return existsSync(libraryIn(runnerFolder(home)))
}

export function usesVulkan(folder: string): boolean {
  return VULKAN !== undefined && existsSync(join(folder, VULKAN.path))
}

/** Undefined where the runner can run. */
export function whyUnsupported(): string | undefined {
  const isMusl = ['x86_64', 'aarch64'].some((cpu) => existsSync(`/lib/ld-musl-${cpu}.so.1`)) && !hasGlibc()
  if (BINARIES[PLATFORM] && !isMusl) return undefined
  const system = isMusl ? 'Linux without glibc' : PLATFORM
  return `The built-in runner has no build for ${system}. Use a model server, such as Ollama or llama.cpp.`
}

/** What this computer needs, the largest first. */
export function neededPackages(): Package[] {
  return [BINARIES[PLATFORM], hasVulkanDriver() ? VULKAN : undefined, ...pinned.common]
    .filter((each) => each !== undefined)
    .sort((a, b) => b.bytes - a.bytes)
}

export function bytesOf(packages: readonly Package[]): number {
  return packages.reduce((sum, { bytes }) => sum + bytes, 0)
}

function hasGlibc(): boolean {
  return ['/lib64/ld-linux-x86-64.so.2', '/lib/ld-linux-aarch64.so.1'].some((path) => existsSync(path))
}

function hasVulkanDriver(): boolean {
  const loaders =
    process.platform === 'win32'
      ? [join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'vulkan-1.dll')]
      : ['/usr/lib/x86_64-linux-gnu', '/usr/lib64', '/usr/lib'].map((folder) => `${folder}/libvulkan.so.1`)
  return loaders.some((path) => existsSync(path))
}
