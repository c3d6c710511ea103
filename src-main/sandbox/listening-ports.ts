import { open, readFile } from 'node:fs/promises'
import { unlessCode } from '../workspace/paths'

const GONE = ['ENOENT', 'ESRCH', 'EINVAL']

/** A row of /proc/net/tcp or tcp6 that listens on the loopback, or on every address. */
const LISTENING = /^ *\d+: (0{8}|0100007F|0{32}|0{24}01000000|0{16}FFFF00000100007F):(\w{4}) \S+ 0A /gm
const CONNECTED = /^ *\d+: \S+ \S+ (?!0A)\w\w /m

/** A few rows, since the system searches until it has filled the request. */
const READ_BYTES = 1024

/** The ports that listen in the network of a process, each with socat's name for its address. */
export async function listeningPorts(pid: string): Promise<Map<number, string>> {
  const folder = `/proc/${pid}/net`
  const tables = await Promise.all([
    unlessCode(readFile(`${folder}/sockstat6`, 'utf8'), GONE).then((counts) =>
      counts?.includes('TCP6: inuse 0\n') ? '' : unlessCode(topOf(`${folder}/tcp6`), GONE),
    ),
    unlessCode(topOf(`${folder}/tcp`), GONE),
  ])
  return new Map(
    [...tables.join('\n').matchAll(LISTENING)].map(([, address = '', port = '']) => [
      parseInt(port, 16),
      address.length === 8 || address.endsWith('7F') ? 'TCP4:127.0.0.1' : 'TCP6:[::1]',
    ]),
  )
}

/** Linux lists all that listen first. The rest takes it milliseconds to find, even where there is none. */
async function topOf(table: string): Promise<string> {
  const file = await open(table)
  try {
    const piece = Buffer.alloc(READ_BYTES)
    for (let text = ''; ;) {
      const { bytesRead } = await file.read(piece, 0, READ_BYTES, null)
      text += piece.toString('latin1', 0, bytesRead)
      if (bytesRead < READ_BYTES || CONNECTED.test(text)) return text
    }
  } finally {
    await file.close()
  }
}
