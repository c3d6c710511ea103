import { basename, join } from 'node:path'
import { Options } from './options'
import { forOptions } from './own-syntax'

/** The paths of a program that is known to change or pack files. */
export interface Writing {
  reads: string[]
  writes: string[]
  recursive: boolean
  /** It acts on links themselves. */
  keepsLinks?: boolean
  /** What `writes` names is removed or ruined as a whole. */
  destroys?: boolean
  /** Files that it may make in a folder that it is given. */
  makes?: string[]
}

export function writingOf(program: string, args: string[]): Writing | undefined {
  const none = { reads: [], writes: [], recursive: false }
  switch (program) {
    case 'rm':
    case 'rimraf':
    case 'trash':
    case 'unlink':
    case 'rmdir':
    case 'shred': {
      const options = new Options(args)
      const recursive = program === 'rimraf' || program === 'trash' || options.has('-r -R --recursive')
      return { ...none, writes: options.operands, recursive, keepsLinks: program !== 'shred', destroys: true }
    }
    case 'chmod':
    case 'chown':
    case 'chgrp': {
      const options = new Options(args)
      const recursive = options.has('-R --recursive')
      return {
        ...none,
        writes: options.operands.filter((word, at) => at > 0 || !/^([0-7]+|[ugoa]*[-+=].*)$/.test(word)),
        recursive,
        destroys: recursive,
      }
    }
    case 'touch':
    case 'mkdir':
    case 'tee':
    case 'truncate':
      return { ...none, writes: new Options(args, '-m -s -d -t').operands }
    case 'cp':
    case 'mv':
    case 'ln':
    case 'install':
    case 'rsync':
    case 'scp':
      return copying(program, args)
    case 'dd': {
      const values = (name: string): string[] =>
        args.filter((arg) => arg.startsWith(name)).map((arg) => arg.slice(name.length))
      return { ...none, reads: values('if='), writes: values('of=') }
    }
    case 'sed':
    case 'perl': {
      const options = new Options(args, '-e --expression -f')
      return options.has(program === 'sed' ? '-i -I --in-place' : '-i')
        ? { ...none, writes: options.operands.slice(options.has('-e --expression -f') ? 0 : 1) }
        : undefined
    }
    case 'awk':
    case 'gawk': {
      const options = new Options(args, '-e -f -F -i -v --file --include --source')
      return options.values('-i --include').some((library) => library.includes('inplace'))
        ? { ...none, writes: options.operands.slice(options.has('-e -f --file --source') ? 0 : 1) }
        : undefined
    }
    case 'curl':
    case 'wget':
      return {
        ...none,
        writes: new Options(args, '-o -O --output --output-document').values(
          program === 'wget' ? '-O --output-document' : '-o --output',
        ),
      }
    case 'sort': {
      const spelled = args.map((arg) => (arg.length > 2 && '--output'.startsWith(arg) ? '-o' : arg))
      return { ...none, writes: new Options(spelled, '-o').values('-o --output') }
    }
    case 'tree':
      return { ...none, writes: new Options(forOptions(program, args), '-L -I -P -o').values('-o') }
    case 'uniq':
    case 'xxd':
      return { ...none, writes: new Options(forOptions(program, args)).operands.slice(1) }
    case 'tar':
    case 'bsdtar': {
      const options = new Options(
        args.map((arg, at) => (at === 0 && !arg.startsWith('-') ? `-${arg.replace(/f(.*)/, '$1f')}` : arg)),
        '-f --file -C --directory --exclude',
      )
      const folders = options.values('-C --directory')
      if (!options.has('-c -r -u --create --append --update'))
        return { ...none, writes: options.has('-x --extract') ? folders : [] }
      const reads = options.operands.map((path) => (path.startsWith('/') ? path : join(...folders, path)))
      return { reads, writes: options.values('-f --file'), recursive: true }
    }
    case 'zip':
    case '7z':
    case 'ditto':
    case 'gzip':
      return { ...none, reads: new Options(args, '-x').operands, recursive: true }
    default:
      return undefined
  }
}

function copying(program: string, args: string[]): Writing {
  const options = new Options(
    args,
    program === 'rsync' || program === 'scp' ? '-e --exclude --include' : '-t --target-directory -m',
  )
  const [given] = program === 'rsync' ? [] : options.values('--target-directory -t')
  const target = given ?? (options.operands.length > 1 ? options.operands.at(-1) : undefined) ?? '.'
  const sources =
    given === undefined && options.operands.length > 1 ? options.operands.slice(0, -1) : options.operands
  const makes = [target, ...sources.map((source) => `${target}/${basename(source)}`)]
  if (program === 'mv')
    return { reads: [], writes: sources, makes, recursive: true, keepsLinks: true, destroys: true }
  // A link is a way to write to what it leads to.
  if (program === 'ln') return { reads: [], writes: sources, makes, recursive: false }
  const deletes = options.flags.some(({ name }) => name.startsWith('--del'))
  return {
    reads: sources,
    writes: deletes ? [target] : [],
    makes,
    recursive: options.has('-r -R -a --recursive --archive'),
    destroys: deletes,
  }
}
