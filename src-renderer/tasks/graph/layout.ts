export interface GraphNode {
  id: string
  depends_on: readonly string[]
}

export interface Box {
  id: string
  row: number
  x: number
  y: number
}

export type Point = [x: number, y: number]

export interface Edge {
  from: string
  to: string
  /** Runs through these, and behind no box. */
  points: Point[]
}

export interface Layout {
  /** In reading order. */
  boxes: Box[]
  edges: Edge[]
  boxWidth: number
  height: number
}

export const BOX_HEIGHT = 62
const MIN_WIDTH = 116
const MAX_WIDTH = 200
const GAP = 16
const ROW_GAP = 34
/** How far apart the edges in one gap run. */
const LANES = [0, -4, 4]

/** Layers from top to bottom. One that is too wide takes several rows, so that boxes never shrink to fit. */
export function layOut(nodes: readonly GraphNode[], width: number): Layout {
  const layers = layersOf(nodes)
  const fitting = Math.max(1, Math.floor((width - GAP) / (MIN_WIDTH + GAP)))
  const columns = Math.min(fitting, Math.max(1, ...layers.map(({ length }) => length)))
  const boxWidth = Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, Math.floor((width - GAP) / columns) - GAP))
  const placed = new Map<string, Box>()
  const rows: Box[][] = []

  function pullOf({ depends_on }: GraphNode): number {
    const above = depends_on.flatMap((id) => placed.get(id)?.x ?? [])
    return above.reduce((sum, x) => sum + x, 0) / Math.max(1, above.length)
  }

  for (const layer of layers) {
    for (let start = 0; start < layer.length; start += columns) {
      const members = layer.slice(start, start + columns).sort((a, b) => pullOf(a) - pullOf(b))
      const left = (width - members.length * (boxWidth + GAP) + GAP) / 2
      const row = rows.length
      const y = GAP + row * (BOX_HEIGHT + ROW_GAP)
      const boxes = members.map(({ id }, index) => ({ id, row, x: left + index * (boxWidth + GAP), y }))
      for (const box of boxes) placed.set(box.id, box)
      rows.push(boxes)
    }
  }

  const edges = nodes.flatMap(({ id, depends_on }) =>
    [...new Set(depends_on)].flatMap((other) => {
      const [from, to] = [placed.get(other), placed.get(id)]
      return from && to && from.row < to.row
        ? { from: other, to: id, points: route(from, to, rows, boxWidth) }
        : []
    }),
  )
  const height = rows.length * (BOX_HEIGHT + ROW_GAP) - ROW_GAP + 2 * GAP
  return { boxes: rows.flat(), edges, boxWidth, height }
}

/** A plan that is being edited may have a cycle or an unknown dependency. Neither counts. */
function layersOf(nodes: readonly GraphNode[]): GraphNode[][] {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const depths = new Map<string, number>()
  function depthOf(id: string): number {
    const known = depths.get(id)
    const node = byId.get(id)
    if (known !== undefined || !node) return known ?? -1
    depths.set(id, -1)
    const depth = 1 + Math.max(-1, ...node.depends_on.map(depthOf))
    depths.set(id, depth)
    return depth
  }
  const layers: GraphNode[][] = []
  for (const node of nodes) (layers[depthOf(node.id)] ??= []).push(node)
  return layers
}

/** It passes each row in between through the nearest gap. */
function route(from: Box, to: Box, rows: Box[][], boxWidth: number): Point[] {
  const lane = LANES[from.row % LANES.length] ?? 0
  const target = to.x + boxWidth / 2
  let x = from.x + boxWidth / 2
  const points: Point[] = [[x, from.y + BOX_HEIGHT]]
  for (const row of rows.slice(from.row + 1, to.row)) {
    const gaps = row.flatMap((box) => [box.x - GAP / 2 + lane, box.x + boxWidth + GAP / 2 + lane])
    const detour = (gap: number): number => 1.1 * Math.abs(gap - x) + Math.abs(gap - target)
    if (row.some((box) => x > box.x - 4 && x < box.x + boxWidth + 4))
      x = gaps.reduce((best, gap) => (detour(gap) < detour(best) ? gap : best))
    const y = row[0]?.y ?? 0
    points.push([x, y], [x, y + BOX_HEIGHT])
  }
  return [...points, [target, to.y]]
}

/** Where an arrow key, Home or End leads from a box. */
export function neighbour(boxes: readonly Box[], id: string, key: string): Box | undefined {
  const index = boxes.findIndex((box) => box.id === id)
  const here = boxes[index]
  if (!here) return undefined
  const nearestIn = (row: number): Box | undefined =>
    boxes.filter((box) => box.row === row).sort((a, b) => Math.abs(a.x - here.x) - Math.abs(b.x - here.x))[0]
  return {
    ArrowLeft: boxes[index - 1],
    ArrowRight: boxes[index + 1],
    ArrowUp: nearestIn(here.row - 1),
    ArrowDown: nearestIn(here.row + 1),
    Home: boxes[0],
    End: boxes.at(-1),
  }[key]
}
