import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from './child'

test("the model's process ends when Loom is gone, however busy it is", async () => {
  const busy = 'setInterval(() => {}, 1000); process.send({})'
  const program = `(${serve.toString()})(new Promise(() => {}), 1); ${busy}`
  const child = spawn(process.execPath, ['--eval', program], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  onTestFinished(() => void child.kill())
  await once(child, 'message')
  child.disconnect()
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL'])
})
