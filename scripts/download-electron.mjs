// Electron's own installer, made to honour the proxy variables and to give up on a silent host in seconds.
import { createRequire } from 'node:module'
import { EnvHttpProxyAgent, setGlobalDispatcher } from 'undici'

setGlobalDispatcher(new EnvHttpProxyAgent({ headersTimeout: 15_000, bodyTimeout: 30_000 }))
createRequire(import.meta.url)('electron/install.js')
