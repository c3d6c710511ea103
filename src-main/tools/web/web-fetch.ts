import { z } from 'zod'
import { Count } from '../files/arguments'
import { defineTool } from '../tool'
import { type Address, destinationOf, parseAddress } from './address'

const MAX_URL = 8000
const NOT_AN_ADDRESS = 'Expected an http or https address. For a file, use read_file'

export const webFetchTool = defineTool({
  name: 'web_fetch',
  description: 'Read the page, PDF or image at a URL.',
  parameters: z.object({
    url: z
      .string()
      .refine((url) => url.length <= MAX_URL, `Expected at most ${MAX_URL} characters`)
      .refine(parseAddress, NOT_AN_ADDRESS),
    offset: Count.optional().describe('To read on, as the last result says'),
    pages: z.coerce.string().optional().describe('Of a PDF, such as 3-5'),
  }),
  effects: ['network'],
  everyday: true,
  title: ({ url }) => `Fetch ${addressIn(url).url.href}`,
  access: ({ url }) => ({ destination: destinationOf(addressIn(url).url) }),

  async prepare({ url, offset = 0, pages = '' }, context) {
    const address = addressIn(url)
    const login = address.login ? ['Sends the name and password that the address holds.'] : []
    return {
      preview: { type: 'list', lines: [address.url.href, ...login] },
      run: async () => (await import('./read-address')).readAddress(address, { offset, pages }, context),
    }
  },
})

function addressIn(url: string): Address {
  const address = parseAddress(url)
  if (!address) throw new Error(NOT_AN_ADDRESS)
  return address
}
