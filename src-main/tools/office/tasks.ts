/** Each task loads only the libraries that it needs. */
function lazily<Args extends unknown[], Result>(
  load: () => Promise<(...args: Args) => Result>,
): (...args: Args) => Promise<Awaited<Result>> {
  return async (...args): Promise<Awaited<Result>> => await (await load())(...args)
}

export const tasks = {
  readPage: lazily(async () => (await import('./sheet/look')).readPage),
  queryPage: lazily(async () => (await import('./sheet/look')).queryPage),
  create: lazily(async () => (await import('./sheet/create')).create),
  saveQuery: lazily(async () => (await import('./sheet/create')).saveQuery),
  revise: lazily(async () => (await import('./sheet/revise')).revise),
  calculate: lazily(async () => (await import('./calculation/calculate')).calculate),
  imagesIn: lazily(async () => (await import('./document/markdown')).imagesIn),
  toDocx: lazily(async () => (await import('./document/to-docx')).toDocx),
}
