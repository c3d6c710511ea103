/** Prose has about 4 bytes a token, code and Chinese about 3. */
export const BYTES_PER_TOKEN = 3.5

/** In tokens, for a model whose context window is unknown. */
export const ASSUMED_WINDOW = 64_000
