export interface PlainRequest {
  method: string
  /** With names in lower case. */
  headers: Record<string, string>
  body?: string
  signal?: AbortSignal
  redirect: 'manual'
}

export interface BodyReader {
  read(): Promise<{ done?: false; value: Uint8Array } | { done: true }>
  cancel(): Promise<void>
}

export interface PlainResponse extends Pick<Response, 'ok' | 'status' | 'text' | 'json'> {
  headers: Pick<Headers, 'get'>
  body: { getReader(): BodyReader } | null
}

/** The part of `fetch` that talking to a model's server takes. */
export type PlainFetch = (url: string, init: PlainRequest) => Promise<PlainResponse>
