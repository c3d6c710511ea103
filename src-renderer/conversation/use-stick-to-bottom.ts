import { type RefObject, useLayoutEffect, useRef, useState } from 'react'

const AT_END_PIXELS = 6

interface StickToBottom {
  following: boolean
  follow(): void
}

/** Keeps the end of the content in view as it grows, until the user scrolls up or unfolds something. */
export function useStickToBottom(viewportRef: RefObject<HTMLElement | null>): StickToBottom {
  const [following, setFollowing] = useState(true)
  const follow = useRef(() => {})

  useLayoutEffect(() => {
    const viewport = viewportRef.current
    const content = viewport?.firstElementChild
    if (!viewport || !content) return
    let stuck = true
    let lastTop = viewport.scrollTop
    const isAtEnd = (): boolean =>
      viewport.scrollHeight - viewport.scrollTop - viewport.clientHeight < AT_END_PIXELS

    const settle = (): void => {
      if (isAtEnd()) stuck = true
      else if (viewport.scrollTop < lastTop) stuck = false
      lastTop = viewport.scrollTop
      setFollowing(stuck)
    }
    const onResize = (): void => {
      // A scroll up in this same frame has not been reported yet.
      settle()
      if (stuck) follow.current()
    }
    const onClick = ({ target }: MouseEvent): void => {
      if (target instanceof Element && target.closest('[aria-expanded="false"]')) stuck = false
    }
    follow.current = () => {
      viewport.scrollTop = viewport.scrollHeight
      settle()
    }

    const sizes = new ResizeObserver(onResize)
    sizes.observe(viewport)
    sizes.observe(content)
    viewport.addEventListener('scroll', settle)
    viewport.addEventListener('click', onClick)
    return () => {
      sizes.disconnect()
      viewport.removeEventListener('scroll', settle)
      viewport.removeEventListener('click', onClick)
    }
  }, [viewportRef])

  return { following, follow: () => follow.current() }
}
