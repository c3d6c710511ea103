import { existsSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { z } from 'zod'

export type AppCommand = [program: string, ...args: string[]]

/** Where this `loom` runs. */
export interface Origin {
  /** The folder of the built command. */
  folder: string
  execPath: string
  /** Electron runs it, as Node. */
  isElectron: boolean
  platform: NodeJS.Platform
  env: NodeJS.ProcessEnv
  userHome: string
}

const IN_BUNDLE = join('Contents', 'MacOS', 'Loom')

const here = (): Origin => {
  const { execPath, platform, env } = process
  const isElectron = 'electron' in process.versions
  return { folder: import.meta.dirname, execPath, isElectron, platform, env, userHome: homedir() }
}

/** The app that LOOM_APP names, else the one that this command is part of, else an installed one. */
export function findApp(origin: Origin = here()): AppCommand {
  const { folder, env } = origin
  const root = dirname(dirname(folder))
  if (env.LOOM_APP) return [namedApp(env.LOOM_APP)]
  // An AppImage's files go away with the process that opened it, so the app needs an opening of its own.
  if (origin.isElectron && basename(dirname(root)).toLowerCase() === 'resources')
    return [env.LOOM_APPIMAGE || origin.execPath]

  // Not by Node's search, which could find the Electron of a project that has Loom among its packages.
  const electron = join(root, 'node_modules', 'electron')
  if (existsSync(electron)) {
    // Its package gives the path of the program, and downloads it the first time.
    const program = z.string().parse(createRequire(import.meta.url)(electron))
    return [program, basename(dirname(folder)) === 'out' ? root : join(folder, 'desktop.js')]
  }

  const places = usualPlaces(origin)
  const installed = places.find((program) => isOurs(program, origin.platform))
  if (installed) return [installed]
  throw new Error(
    `this "loom" comes without the app, and there is none at ${places.join(' or ')}. Install the app, or set LOOM_APP to its program`,
  )
}

function namedApp(given: string): string {
  const program = resolve(given, /\.app\/?$/.test(given) ? IN_BUNDLE : '')
  if (existsSync(program) && statSync(program).isFile()) return program
  throw new Error(`LOOM_APP is set, but ${program} is no program. Correct it, or unset it`)
}

function usualPlaces({ platform, env, userHome }: Origin): string[] {
  if (platform === 'darwin')
    return [userHome, '/'].map((start) => join(start, 'Applications', 'Loom.app', IN_BUNDLE))
  if (platform !== 'win32') return ['/opt/Loom/loom-app']
  return [join(env.LOCALAPPDATA ?? join(userHome, 'AppData', 'Local'), 'Programs', 'loom-app', 'Loom.exe')]
}

/** A well-known screen recorder has the same name, and no `loom` command. */
function isOurs(program: string, platform: NodeJS.Platform): boolean {
  const resources = platform === 'darwin' ? join('..', 'Resources') : 'resources'
  const launcher = join(dirname(program), resources, 'bin', 'loom')
  return existsSync(program) && existsSync(launcher)
}
