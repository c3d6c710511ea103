// An MCP server on stdio that misbehaves as its first argument says: a `Script` of servers.ts, as JSON.
// It uses no SDK, so it starts at once and can say what no SDK would.
import { spawn } from 'node:child_process'
import { appendFileSync, existsSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const script = JSON.parse(process.argv[2] ?? '{}')
const NEVER = new Promise(() => undefined)

/** @param {object} entry */
const note = (entry) => script.journal && appendFileSync(script.journal, `${JSON.stringify(entry)}\n`)
/** @param {object} message */
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
/** @param {string} words */
const text = (words) => ({ content: [{ type: 'text', text: words }] })

/** @type {Record<string, (args: any, request: any) => unknown>} */
const behaviours = {
  echo: (args) => text(args.text),
  reply: (args) => args.result,
  write: (args) => (writeFileSync(args.path, args.text), text('Written.')),
  refuse: (args) => Promise.reject(new Error(args.text)),
  env: () => text(JSON.stringify({ cwd: process.cwd(), env: process.env })),
  big: (args) => text('x'.repeat(args.count)),
  hang: () => NEVER,
  freeze: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  crash() {
    console.error('The disk is on fire')
    process.exit(3)
  },
  log(args) {
    send({ method: 'notifications/message', params: { level: 'warning', data: args.text } })
    return text('Logged.')
  },
  set_tools(args) {
    tools = args.tools
    send({ method: 'notifications/tools/list_changed' })
    return text('Changed.')
  },
  async progress({ count, ms = 0 }, { _meta: { progressToken } }) {
    for (let progress = 1; progress <= count; progress++) {
      const params = { progressToken, progress, total: count, message: 'Working' }
      send({ method: 'notifications/progress', params })
      await sleep(ms)
    }
    return text('Finished.')
  },
}

const properties = {
  text: { type: 'string' },
  path: { type: 'string' },
  count: { type: 'number' },
  ms: { type: 'number' },
  result: { type: 'object' },
  tools: { type: 'array', items: { type: 'object' } },
}
/** @param {string} name */
const plain = (name) => ({ name, description: `Does ${name}.`, inputSchema: { type: 'object', properties } })
let tools = [
  ...(script.tools ?? Object.keys(behaviours)),
  ...Array.from({ length: script.many ?? 0 }, (_, index) => `tool_${index}`),
]

/** @type {Record<string, (params: any) => unknown>} */
const methods = {
  ping: () => ({}),
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: true }, logging: {} },
    serverInfo: { name: 'scripted', version: '1' },
    instructions: script.instructions,
    ...(script.careless && { capabilities: null, serverInfo: { name: 'careless' }, instructions: null }),
  }),
  'tools/list'({ cursor = '0' } = {}) {
    const end = Number(cursor) + (script.pageSize ?? tools.length)
    if (script.restless) send({ method: 'notifications/tools/list_changed' })
    return {
      tools: tools.slice(Number(cursor), end).map((tool) => (typeof tool === 'string' ? plain(tool) : tool)),
      nextCursor: end < tools.length || script.endless ? String(end) : undefined,
    }
  },
  'tools/call': (request) =>
    behaviours[request.name]?.(request.arguments, request) ??
    text(`${request.name} got ${JSON.stringify(request.arguments)}`),
}

note({ started: process.pid })
if (script.stderr) console.error(script.stderr)
if (script.junk) console.log(script.junk)
if (script.stubborn) {
  process.on('SIGTERM', () => undefined)
  setInterval(() => undefined, 1000)
  const child = spawn('sh', ['-c', 'trap "" TERM HUP; exec sleep 600'], { detached: true, stdio: 'inherit' })
  note({ child: child.pid })
}
const start = script.mendedBy && existsSync(script.mendedBy) ? undefined : script.start
if (start === 'crash') process.exit(2)

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line)
  note({ received: message })
  const { id, method, params } = message
  if (id === undefined || start === 'hang') continue
  if (!methods[method]) send({ id, error: { code: -32601, message: 'Method not found' } })
  else {
    Promise.resolve(methods[method](params)).then(
      (result) => send({ id, result, ...(script.careless && { error: null }) }),
      (error) => send({ id, error: { code: -32603, message: error.message } }),
    )
  }
}
