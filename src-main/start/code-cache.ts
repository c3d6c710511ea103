import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { Script } from 'node:vm'
import { threadId } from 'node:worker_threads'
import { crc32 } from 'node:zlib'

type Entries = Map<string, { sum: number; code: Buffer }>

/** V8 checks only the length of the source, and crashes on code that is damaged. */
function sumOf(source: string, code: Buffer): number {
  return crc32(code, crc32(source))
}

/** The code that V8 compiled in earlier runs, in one file. Node itself has such a cache only from 22.1. */
export class CodeCache {
  private readonly file: string
  private readonly entries: Entries
  private readonly compiled = new Map<string, { source: string; script: Script }>()
  /** It has compiled something that the file lacks. */
  isBehind = false

  constructor(file: string) {
    this.file = file
    this.entries = read(file)
  }

  compile(filename: string, source: string): Script {
    const { sum, code } = this.entries.get(filename) ?? {}
    // A wrong byte may have changed the name or the type of a field.
    const cachedData = code instanceof Buffer && sum === sumOf(source, code) ? code : undefined
    const script = new Script(source, { filename, cachedData })
    this.isBehind ||= script.cachedDataRejected !== false
    this.compiled.set(filename, { source, script })
    return script
  }

  /** Takes in each function that has run so far. It makes no folder but its own. */
  save(): void {
    if (!this.isBehind) return
    this.isBehind = false
    const partial = `${this.file}.${process.pid}-${threadId}`
    try {
      if (!existsSync(dirname(this.file))) mkdirSync(dirname(this.file))
      for (const [filename, { source, script }] of this.compiled) {
        const code = script.createCachedData()
        this.entries.set(filename, { sum: sumOf(source, code), code })
      }
      writeFileSync(partial, serialize(new Map([...this.entries].filter(([name]) => existsSync(name)))))
      renameSync(partial, this.file)
    } catch {
      // On a full or read-only disk, the next start compiles again. What matters there has its own message.
      if (existsSync(partial)) rmSync(partial)
    }
  }
}

function read(file: string): Entries {
  try {
    return new Map(deserialize(readFileSync(file)) as Entries)
  } catch {
    // One that is missing or damaged is made anew.
    return new Map()
  }
}
