import { type Appearance, appearanceIn } from '@shared/appearance'
import type { Recalled } from '@shared/bridge-frame'
import { z } from 'zod'
import { showError } from './errors'
import { readKept, writeKept } from './kept'

/** The app keeps this outside the page, where a crash cannot take it. In a browser, each tab has its own place. */
export async function recall(): Promise<Recalled> {
  if (window.loom) return window.loom.recall()
  const read = (storage: Storage, key: string): unknown => readKept(storage, key, z.unknown())
  const ownPlace = read(sessionStorage, 'place')
  return {
    place: ownPlace ?? read(localStorage, 'place'),
    layout: read(localStorage, 'layout'),
    appearance: appearanceIn({ theme: read(localStorage, 'theme') }),
    isReturning: Boolean(ownPlace),
  }
}

export function rememberPlace(place: object): void {
  if (window.loom) window.loom.remember({ place }).catch(showError)
  else for (const storage of [sessionStorage, localStorage]) writeKept(storage, 'place', place)
}

export function rememberLayout(layout: object): void {
  if (window.loom) window.loom.remember({ layout }).catch(showError)
  else writeKept(localStorage, 'layout', layout)
}

export function forgetTyped(): void {
  window.loom?.remember({ typed: null }).catch(showError)
}

export function rememberAppearance(appearance: Appearance): void {
  if (window.loom) window.loom.setAppearance(appearance).catch(showError)
  else writeKept(localStorage, 'theme', appearance.theme)
}
