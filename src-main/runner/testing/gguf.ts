const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer)
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer)
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)])

type Value = string | number | string[] | undefined

function encode(value: NonNullable<Value>): Buffer {
  if (typeof value === 'string') return Buffer.concat([u32(8), text(value)])
  if (typeof value === 'number') return Buffer.concat([u32(4), u32(value)])
  return Buffer.concat([u32(9), u32(8), u64(value.length), ...value.map(text)])
}

const CHAT_MODEL = {
  'general.architecture': 'llama',
  'llama.context_length': 8192,
  'llama.block_count': 2,
  'llama.embedding_length': 64,
  'llama.attention.head_count': 4,
  'llama.attention.head_count_kv': 2,
  'tokenizer.ggml.model': 'gpt2',
  'tokenizer.ggml.tokens': ['a', 'é', 'ccc'],
  'tokenizer.chat_template': '{{ messages }}',
}

/** A model's file with these values changed, and a last tensor that starts near the end of its weights. */
export function gguf(changes: Record<string, Value> = {}, weights = Buffer.alloc(64, 7)): Buffer {
  const values = Object.entries<Value>({ ...CHAT_MODEL, ...changes }).flatMap(([key, value]) =>
    value === undefined ? [] : [Buffer.concat([text(key), encode(value)])],
  )
  const tensor = [text('output.weight'), u32(1), u64(1), u32(0), u64(weights.length - 4)]
  return Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(1),
    u64(values.length),
    ...values,
    ...tensor,
    weights,
  ])
}
