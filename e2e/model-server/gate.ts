/** Holds a scripted reply until the test lets it go on. */
export function gate(): { held: Promise<void>; open: () => void } {
  let open = () => {}
  const held = new Promise<void>((resolve) => (open = resolve))
  return { held, open }
}

/** For a reply that never ends by itself. */
export const FOREVER = new Promise(() => undefined)
