import { z } from 'zod'

export type Route = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`

export interface Operation<In, Out> {
  /** A `:name` segment carries that field of the input. The rest is the query of a GET, or the JSON body. */
  route: Route
  input: In
  output: Out
}

/** An unknown field is refused: a misspelt `dry_run` must not turn into a real undo. */
export function operation<In extends z.ZodObject, Out extends z.ZodType>(
  route: Route,
  input: In,
  output: Out,
): Operation<In, Out> {
  return { route, input: input.strict() as In, output }
}

export function splitRoute(route: Route): { method: string; path: string } {
  const [method = '', path = ''] = route.split(' ')
  return { method, path }
}

export const Empty = z.object({})
export const Path = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => !path.includes('\0'), 'A path cannot hold a NUL character.')
/** False for text that the user did not write, such as piped input. No lesson is taken from it. */
export const Learn = z.boolean().optional()
export const InSession = z.object({ session_id: z.string().min(1) })

export const InTask = z.object({ task_id: z.string().min(1) })

export const InWorkspace = z.object({ workspace: Path })

export const MaybeInWorkspace = InWorkspace.partial()

export const WebUrl = z.url({
  protocol: /^https?$/,
  error: 'Expected an address that starts with http:// or https://',
})
