import type { OperationName, Output, ParsedInput } from '@shared/contract'

export type Handlers = { [Name in OperationName]: (input: ParsedInput<Name>) => Promise<Output<Name>> }

/** The operations whose names start with one of these words. */
export type HandlersFor<Group extends string> = Pick<Handlers, Extract<OperationName, `${Group}.${string}`>>
