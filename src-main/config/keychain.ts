import type { AsyncEntry } from '@napi-rs/keyring'

const SERVICE = 'Loom'

/** The system's keychain. The app and the terminal share it, which Electron's safeStorage would not allow. */
export async function keychainEntry(account: string): Promise<AsyncEntry> {
  const { AsyncEntry } = await import('@napi-rs/keyring')
  // Unpinned, Linux falls back silently to the kernel's keyring, which forgets at reboot.
  return new AsyncEntry(SERVICE, account, { linux: { store: 'secret-service' } })
}

/** Any failure, from a missing binary to a missing Secret Service, means that there is none to use. */
export async function keychainAnswers(): Promise<boolean> {
  try {
    await (await keychainEntry('availability check')).getPassword()
    return true
  } catch {
    return false
  }
}

export function keychainName(): string {
  if (process.platform === 'darwin') return 'the macOS Keychain'
  return process.platform === 'win32' ? 'Windows Credential Manager' : 'the system keyring (Secret Service)'
}
