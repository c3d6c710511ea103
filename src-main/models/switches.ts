import type { Draft } from './draft'
import { ServerFault } from './fault'
import type { Connection } from './model'
import { toModelError } from './model-error'
import { saysNoTools } from './refusals'

/** One way to set a model's thinking. */
export interface Switch<Fields> {
  /** The request's fields for the wanted level: the best first, then what comes closest. */
  forms: readonly Fields[]
  /** How a refusal names this switch. */
  sign: RegExp
  /** The server has said that it takes it, so only a refusal that names it counts. */
  isSure?: boolean
}

const ABOUT_HISTORY =
  /image|signature|encrypted.content|`(redacted_)?thinking`|item with id|reasoning_(content|details)/i

/** Finds the thinking fields that a server takes, so that none of them fails a request. */
export class Switches<Fields extends object> {
  readonly #connection: Connection
  readonly #refused = new Set<string>()

  constructor(connection: Connection) {
    this.#connection = connection
  }

  /** A form counts as refused only once the same request has passed without it. */
  async send(
    switches: readonly Switch<Fields>[],
    draft: Draft,
    attempt: (fields: Partial<Fields>) => Promise<void>,
  ): Promise<void> {
    const suspects = new Set<string>()
    const isOpen = (form: Fields): boolean =>
      !this.#refused.has(JSON.stringify(form)) && !suspects.has(JSON.stringify(form))
    for (;;) {
      const chosen = switches.flatMap(({ forms, ...rest }) => {
        const form = forms.find(isOpen)
        return form ? [{ form, ...rest }] : []
      })
      try {
        await attempt(chosen.reduce<Partial<Fields>>((fields, { form }) => ({ ...fields, ...form }), {}))
        for (const suspect of suspects) this.#refused.add(suspect)
        return
      } catch (error) {
        if (!(error instanceof ServerFault) || chosen.length === 0 || draft.parts.length > 0) throw error
        const named = chosen.find(({ sign }) => sign.test(error.ownWords))
        if (!named && chosen.every(({ isSure }) => isSure)) throw error
        if (!this.#mayBeTheCause(error, named !== undefined)) throw error
        const blamed = named ? [named.form] : switches.flatMap(({ forms }) => forms)
        for (const form of blamed) suspects.add(JSON.stringify(form))
      }
    }
  }

  #mayBeTheCause(fault: ServerFault, isNamed: boolean): boolean {
    const words = fault.ownWords
    if (ABOUT_HISTORY.test(words) || saysNoTools(words)) return false
    const { code } = toModelError(fault, this.#connection)
    // A chat template's complaint comes as a server's error.
    return code === 'bad_request' || (isNamed && code === 'server_error')
  }
}
