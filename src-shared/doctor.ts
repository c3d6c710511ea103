import { z } from 'zod'
import { operation, Path } from './operation'
import { ModelEntry, ModelFacts, ModelName, ModelSettings, ModelTest, Role } from './settings'
import { Recipient } from './setup'

export const Health = z.enum(['ok', 'warning', 'failed'])
export type Health = z.infer<typeof Health>

/** Unless all is well, `detail` names the cause and the fix, a line for each problem. */
export const Diagnosis = z.object({ status: Health, detail: z.string() })
export type Diagnosis = z.infer<typeof Diagnosis>

/** `id` is the check's name, such as `config`, or `model:` and a model's name. */
export const Finding = z.object({ id: z.string(), ...Diagnosis.shape })
export type Finding = z.infer<typeof Finding>

/** `id` is the model's name in the config. */
export const ModelReport = Finding.extend({
  ...ModelSettings.pick({ provider: true, model: true }).shape,
  /** Without password or query. Null for the built-in runner. */
  url: z.string().nullable(),
  recipient: Recipient,
  default: z.boolean(),
  tier: z.number().nullable(),
  roles: z.array(Role),
  /** The roles that fall to it in a session that uses the default model. */
  serves: z.array(Role),
  key: ModelEntry.shape.key,
  /** Null where the server could not be asked. */
  facts: ModelFacts.nullable(),
  test: ModelTest.optional(),
})
export type ModelReport = z.infer<typeof ModelReport>

/** With `model`, the other models are left out. */
export const Examination = z.object({ workspace: Path.optional(), model: ModelName.optional() })
export type Examination = z.infer<typeof Examination>

export const doctorOperations = {
  /** Tries all that Loom depends on. It spends no tokens. */
  'doctor.run': operation('POST /doctor', Examination, z.object({ items: z.array(Finding) })),
  /** Asks each model's server. Only `test`, a real round trip, spends tokens. */
  'doctor.models': operation(
    'POST /doctor/models',
    Examination.extend({ test: z.boolean().default(false) }),
    z.object({ items: z.array(ModelReport) }),
  ),
}
