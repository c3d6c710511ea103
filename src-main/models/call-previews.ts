import { ArgumentReader, type StringSink } from '@shared/argument-reader'
import { hasPreview, PreviewBuilder } from '@shared/call-preview'
import { hideKeys, wholeKeysEnd } from '../known-keys'
import type { StreamOptions } from './model'

/** However small the model's chunks are, a call makes one event in this time. */
const BATCH_MS = 80

export interface TextReader {
  push(text: string): void
}

/** Takes the next piece of a call's arguments. Some servers finish the name after the call has begun. */
export type ArgumentFeed = (name: string, text: string) => void

interface Previewed {
  index: number
  name: string
  builder: PreviewBuilder
}

/** Announces the calls of one reply, and then their text as the model writes it. */
export class CallPreviews {
  readonly #listener: StreamOptions
  readonly #previewed: Previewed[] = []
  #begun = 0
  #timer: NodeJS.Timeout | undefined

  constructor(listener: StreamOptions) {
    this.#listener = listener
  }

  begin(
    firstName: string,
    readerFor: (sink: StringSink) => TextReader = (sink) => new ArgumentReader(sink),
  ): ArgumentFeed {
    const index = this.#begun++
    let reader: TextReader | undefined
    this.#listener.onEvent({ type: 'call_drafting', name: firstName })
    return (name, text) => {
      if (text === '' || !hasPreview(name)) return
      if (!reader) {
        const builder = new PreviewBuilder(name)
        this.#previewed.push({ index, name, builder })
        reader = readerFor(withoutKeys(builder))
      }
      reader.push(text)
      this.#timer ??= setTimeout(() => this.flush(), BATCH_MS)
    }
  }

  /** Call it when the reply ends in any way, so that nothing follows its end or its retry. */
  flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    for (const { index, name, builder } of this.#previewed) {
      const news = builder.take()
      if (news) this.#listener.onEvent({ type: 'call_delta', index, name, ...news })
    }
  }
}

/** Holds back what may be the start of a known key, or is half a character, until the rest has come. */
function withoutKeys(sink: StringSink): StringSink {
  let held = ''
  let write = (_text: string): void => {}
  function release(length: number): void {
    if (length > 0) write(hideKeys(held.slice(0, length)))
    held = held.slice(length)
  }
  return {
    write(key, group, text) {
      write = (safe) => sink.write(key, group, safe)
      held += text
      const end = wholeKeysEnd(held)
      release(/[\ud800-\udbff]/.test(held.charAt(end - 1)) ? end - 1 : end)
    },
    end() {
      release(held.length)
      sink.end()
    },
  }
}
