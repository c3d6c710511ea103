import type { GlobPart } from './glob-syntax'

/**
 * Glob libraries build regular expressions, whose backtracking a short pattern can make endless. This carries
 * all positions that the pattern can have reached from part to part, so the work is at most pattern × path.
 */
export function matchesGlob(parts: GlobPart[], path: string): boolean {
  return endsOf(parts, path, [0]).at(-1) === path.length
}

/** Positions are always in order, and each is there once. */
function endsOf(parts: GlobPart[], path: string, starts: number[]): number[] {
  return parts.reduce((reached, part) => (reached.length > 0 ? step(part, path, reached) : reached), starts)
}

function step(part: GlobPart, path: string, starts: number[]): number[] {
  switch (part.type) {
    case 'text':
      return starts.filter((at) => path.startsWith(part.text, at)).map((at) => at + part.text.length)
    case 'class':
      return starts
        .filter((at) => {
          const code = path.codePointAt(at)
          if (code === undefined || path[at] === '/') return false
          return part.negated !== part.ranges.some(([from, to]) => from <= code && code <= to)
        })
        .map((at) => nextCharacter(path, at))
    case 'star':
      return sweep(path, starts, (at, followsEnd) => followsEnd && path[at - 1] !== '/')
    case 'folders':
      return sweep(path, starts, (at) => path[at - 1] === '/')
    case 'rest':
      return [path.length]
    case 'choice': {
      const ends = new Set<number>()
      for (const option of part.options) for (const end of endsOf(option, path, starts)) ends.add(end)
      return [...ends].sort((a, b) => a - b)
    }
  }
}

/** The starts, and each later position that `reaches` accepts. */
function sweep(
  path: string,
  starts: number[],
  reaches: (at: number, followsEnd: boolean) => boolean,
): number[] {
  const ends: number[] = []
  let next = 0
  let previous = -1
  for (let at = starts[0] ?? 0; at <= path.length; previous = at, at = nextCharacter(path, at)) {
    const isStart = starts[next] === at
    if (isStart) next++
    if (isStart || reaches(at, ends.at(-1) === previous)) ends.push(at)
  }
  return ends
}

function nextCharacter(path: string, at: number): number {
  return at + ((path.codePointAt(at) ?? 0) > 0xffff ? 2 : 1)
}
