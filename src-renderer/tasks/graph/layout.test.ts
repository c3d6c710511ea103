import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BOX_HEIGHT, type GraphNode, layOut, neighbour } from './layout'

function graphs(acyclic: boolean) {
  return fc
    .array(fc.uniqueArray(fc.nat(30), { maxLength: 3 }), { minLength: 1, maxLength: 30, size: 'max' })
    .map((needs): GraphNode[] =>
      needs.map((others, index) => ({
        id: String(index),
        depends_on: others.filter((other) => !acyclic || other < index).map(String),
      })),
    )
}

const widths = fc.integer({ min: 200, max: 1200 })
const SEEDED = { seed: 6, numRuns: 60 }

test('each subtask has a place of its own within the width, even in a plan with cycles', () => {
  fc.assert(
    fc.property(graphs(false), widths, (nodes, width) => {
      const { boxes, boxWidth, height } = layOut(nodes, width)
      expect(boxes.map(({ id }) => id).sort()).toEqual(nodes.map(({ id }) => id).sort())
      for (const [index, { x, y }] of boxes.entries()) {
        const before = boxes[index - 1]
        expect(x >= 0 && x + boxWidth <= width && y + BOX_HEIGHT <= height).toBe(true)
        expect(!before || before.x + boxWidth < x || before.y + BOX_HEIGHT < y).toBe(true)
      }
    }),
    SEEDED,
  )
})

test('each dependency is an edge that leads down, and passes behind no subtask', () => {
  fc.assert(
    fc.property(graphs(true), widths, (nodes, width) => {
      const { boxes, edges, boxWidth } = layOut(nodes.toReversed(), width)
      expect(edges.map(({ from, to }) => `${from}>${to}`).sort()).toEqual(
        nodes.flatMap(({ id, depends_on }) => depends_on.map((other) => `${other}>${id}`)).sort(),
      )
      const hidden = edges
        .flatMap(({ points }) => points.slice(1, -1))
        .filter(([x, y]) => boxes.some((box) => box.y === y && x >= box.x && x <= box.x + boxWidth))
      expect(hidden).toEqual([])
    }),
    SEEDED,
  )
})

test('the arrow keys move within a row and between rows', () => {
  const plan = { a: [], b: [], c: ['b'], d: ['a'] }
  const { boxes } = layOut(
    Object.entries(plan).map(([id, depends_on]) => ({ id, depends_on })),
    600,
  )
  const from = (id: string, key: string) => neighbour(boxes, id, key)?.id
  expect([from('a', 'ArrowRight'), from('a', 'ArrowDown'), from('c', 'ArrowUp')]).toEqual(['b', 'd', 'b'])
  expect([from('a', 'ArrowUp'), from('a', 'End'), from('a', 'x')]).toEqual([undefined, 'c', undefined])
})
