import type { Input } from '@shared/contract'
import type { SourceId } from '@shared/setup'
import type { VendorId } from '@shared/vendors'
import type { Wish } from './downloads'

/** What the chooser can show in place of its overview. */
export type Page =
  { type: 'models' | 'pull'; source: SourceId } | { type: 'key'; vendor: VendorId } | { type: 'runner' }

export interface Actions {
  open(page: Page): void
  choose(choice: Input<'setup.use'>): void
  fetch(wish: Wish): void
}
