import { expect, test } from 'vitest'
import { isSupportedNode } from './system.mjs'

test.each(['20.19.0', '22.12.0', '24.0.1'])('set-up accepts Node %s', (version) => {
  expect(isSupportedNode(version)).toBe(true)
})

test.each(['18.20.8', '20.9.0', '20.18.3', '21.7.3', '22.11.0'])('set-up refuses Node %s', (version) => {
  expect(isSupportedNode(version)).toBe(false)
})
