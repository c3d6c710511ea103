import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { test } from 'playwright/test'

/** The display lasts until its input ends, so also a worker that is killed leaves none. */
const TELL_AND_WAIT = 'echo "$DISPLAY $XAUTHORITY"; exec cat'

/** Where there is no display, each worker gets its own, so that windows share neither the focus nor the clipboard. */
export const withDisplay = test.extend<object, { display: undefined }>({
  display: [
    async ({}, use, { parallelIndex }) => {
      if (!process.env.LOOM_TEST_XVFB) return use(undefined)
      const firstNumber = String(99 + 100 * parallelIndex)
      const options = ['-n', firstNumber, '-a', '-s', '-screen 0 1600x1000x24']
      const xvfb = spawn('xvfb-run', [...options, 'sh', '-c', TELL_AND_WAIT], {
        stdio: ['pipe', 'pipe', 'inherit'],
      })
      const [line] = await once(createInterface(xvfb.stdout), 'line')
      const [, DISPLAY, XAUTHORITY] = /^(\S+) (.+)$/.exec(line) ?? []
      Object.assign(process.env, { DISPLAY, XAUTHORITY })
      await use(undefined)
      xvfb.stdin.end()
      await once(xvfb, 'exit')
    },
    { scope: 'worker', auto: true },
  ],
})
