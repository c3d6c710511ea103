import { refused } from '../commands/catastrophes'
import { isComputed } from '../commands/computed'
import { Options } from '../commands/options'
import type { Concern } from '../commands/part'
import type { Setting } from './repository'

const FORCES = '-f --force --force-with-lease --force-if-includes --mirror'
const NO_FORCE = 'Pull and push again without force, or ask the user to push.'

export function isPush(name: string, args: string[]): boolean {
  if (/^(push|send-pack|http-push)$/.test(name)) return true
  return (
    (isComputed(name) || /^(subtree|lfs|svn|p4)$/.test(name)) &&
    args.some((arg) => /^(push|dcommit|submit)$/.test(arg))
  )
}

/** `isPlain`: the words are as written, and nothing in the command changes how git behaves. */
export function concernOfPush(args: string[], config: Setting[] | undefined, isPlain: boolean): Concern {
  const options = new Options(args, '-o --push-option --repo --receive-pack --exec -P --prefix')
  // An abbreviated flag may take `--` as its value.
  const all = new Options(
    args.filter((arg) => arg !== '--'),
    '-o --push-option',
  )
  if (all.has(FORCES) || options.has(FORCES) || options.operands.some((operand) => operand.startsWith('+'))) {
    return refused(`is a forced push, which can destroy commits on the remote. ${NO_FORCE}`)
  }
  const settings = settingsFor([...options.operands.slice(0, 2), ...options.values('--repo')], config ?? [])
  const forcing = settings.find(({ key, value }) =>
    key.endsWith('.mirror') ? !/^(false|no|off|0|)$/i.test(value) : value.startsWith('+'),
  )
  if (forcing) return refused(`is a forced push, because of the setting ${forcing.key}. ${NO_FORCE}`)

  const refspecs = [...options.operands, ...settings.map(({ value }) => value)]
  if (all.has('-d --delete --prune') || refspecs.some((refspec) => /^:./.test(refspec))) {
    return { level: 'guarded', reason: 'deletes a branch or tag on the remote, which cannot be undone.' }
  }
  if (!config || !isPlain || args.some(isComputed) || all.has('--receive-pack --exec --stdin')) {
    return {
      level: 'guarded',
      reason: 'is a push whose arguments or settings Loom cannot be sure of. Write it out plainly.',
    }
  }
  return {
    level: 'push',
    reason:
      'sends commits to a remote, which needs your permission in every mode. An allow rule that names push gives it.',
  }
}

/** The push and mirror settings of the remote that is named, or else of each that may be the default. */
function settingsFor(named: string[], config: Setting[]): Setting[] {
  const remotes = new Set(config.flatMap(({ key }) => /^remote\.(.+)\.[a-z]+$/s.exec(key)?.[1] ?? []))
  const defaults = config
    .filter(({ key }) => /^(remote\.pushdefault|branch\..+\.(push)?remote)$/s.test(key))
    .map(({ value }) => value)
  const given = named.filter((name) => remotes.has(name))
  const used =
    given.length > 0
      ? given
      : remotes.size === 1 || named.some(isComputed)
        ? [...remotes]
        : ['origin', ...defaults]
  return config.filter(({ key }) =>
    used.some((name) => key === `remote.${name}.push` || key === `remote.${name}.mirror`),
  )
}
