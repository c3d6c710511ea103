import type { Input, OperationName, Output } from '@shared/contract'
import { type ErrorCode, ErrorInfo } from '@shared/errors'
import { transport } from './transport'

/** Runs one command or query. A refusal is thrown with the engine's own message. */
export async function call<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const outcome = await (await transport).call(name, input)
  if (!outcome.ok) throw new Error(outcome.error.message, { cause: outcome.error })
  // The engine is typed from the same table, so its answer is not checked again.
  return outcome.value as Output<Name>
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof Error && ErrorInfo.safeParse(error.cause).data?.code === code
}
