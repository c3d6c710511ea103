import { z } from 'zod'
import { ProcessDefinition } from '@shared/process-definition'
import { SWITCH } from '../../config/schema'
import { bareSchema, type Form, formOf } from '../format/forms'

type Json = Record<string, unknown>

/** An editor reads `1.0` and `true` as a number and a flag, where the loader reads text. */
const SCALAR = ['string', 'number', 'boolean']
const PAIRS = { type: 'object', additionalProperties: { type: [...SCALAR, 'null'] } }

const DEFINITIONS = {
  empty: { anyOf: [{ enum: [null, ''] }, { type: 'array', items: {}, maxItems: 0 }] },
  prose: { anyOf: [{ type: SCALAR }, PAIRS, { type: 'array' }] },
  noted: { anyOf: [{ type: SCALAR }, PAIRS] },
  flag: { anyOf: [{ type: 'boolean' }, anyCase([...SWITCH.keys()])] },
}

/** For editors. Unknown keys pass, as the loader only warns of them. */
export function jsonSchema(): Json {
  const definitions: Json = { ...DEFINITIONS }

  function fieldOf(key: string, field: z.core.$ZodType): Json {
    const { description, default: fallback } = z.toJSONSchema(field, { io: 'input' })
    const forms = formsOf(key, bareSchema(field), formOf(key))
    const isTelling = fallback !== undefined && fallback !== '' && typeof fallback !== 'object'
    return {
      ...(description !== undefined && { description }),
      ...(isTelling && { default: fallback }),
      anyOf: isRequired(field) ? forms : [...forms, ref('empty')],
    }
  }

  function mappingOf({ shape }: z.ZodObject): Json {
    const fields = Object.entries<z.core.$ZodType>(shape)
    const required = fields.filter(([, field]) => isRequired(field)).map(([key]) => key)
    return {
      type: 'object',
      properties: Object.fromEntries(fields.map(([key, field]) => [key, fieldOf(key, field)])),
      ...(required.length > 0 && { required }),
    }
  }

  function formsOf(key: string, schema: z.core.$ZodType, form: Form): Json[] {
    if (schema instanceof z.ZodObject) return [mappingOf(schema)]
    if (!(schema instanceof z.ZodArray)) return scalarForms(schema, form)
    const { element } = schema
    if (element instanceof z.ZodObject) definitions[key] = mappingOf(element)
    const item = element instanceof z.ZodObject ? [ref(key)] : scalarForms(element, form)
    return [{ type: 'array', items: { anyOf: [...item, ref('empty')] } }, ...item]
  }

  const top = mappingOf(ProcessDefinition)
  return { $schema: 'http://json-schema.org/draft-07/schema#', title: 'Loom process', ...top, definitions }
}

function scalarForms(schema: z.core.$ZodType, form: Form): Json[] {
  const { $schema: _, description: _own, ...exact } = z.toJSONSchema(schema)
  if (schema instanceof z.ZodEnum) return [exact, anyCase(schema.options.map(String))]
  if (schema instanceof z.ZodBoolean) return [ref('flag')]
  if (schema instanceof z.ZodNumber) return [exact, { type: 'string', pattern: '^[0-9][0-9_.]*$' }]
  return [form === 'prose' || form === 'noted' ? ref(form) : { ...exact, type: SCALAR }]
}

/** A schema's patterns take no flags. */
function anyCase(words: string[]): Json {
  const pattern = words.join('|').replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)
  return { type: 'string', pattern: `^(${pattern})$` }
}

function ref(name: string): Json {
  return { $ref: `#/definitions/${name}` }
}

function isRequired(field: z.core.$ZodType): boolean {
  return bareSchema(field) === field
}
