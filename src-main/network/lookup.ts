import { isIP, type LookupFunction } from 'node:net'

/** Answers with addresses that were found earlier, so that a name cannot change between the check and the connection. */
export function lookupAmong(addresses: readonly string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }))
  return (name, { all }, answer) =>
    process.nextTick(() => {
      const [first] = found
      if (!first) answer(Object.assign(new Error(`${name} does not resolve`), { code: 'ENOTFOUND' }), [])
      else if (all) answer(null, found)
      else answer(null, first.address, first.family)
    })
}
