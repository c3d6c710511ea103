import type { z } from 'zod'
import type { OperationName } from '@shared/contract'
import { processOperations } from '@shared/processes'
import { sessionOperations } from '@shared/session-operations'
import { settingsOperations } from '@shared/settings-operations'
import { parseInput } from '../parse-input'

/** At first, only what a turn in a terminal calls. Building the whole contract would be a tenth of its start. */
let table: Partial<Record<OperationName, { input: z.ZodType }>> = {
  ...sessionOperations,
  ...settingsOperations,
  ...processOperations,
}

/** Checks an input against the contract, and hands it on. Once the table is there, it does so without a pause. */
export async function withInput(
  name: OperationName,
  input: unknown,
  handler: (input: unknown) => Promise<unknown>,
): Promise<unknown> {
  const operation = table[name] ?? (table = (await import('@shared/contract')).contract)[name]
  return handler(parseInput(operation.input, input))
}
