/** The items in the order of `held`. One that is not among those keeps its own place. */
export function inSteadyOrder<Item extends { id: string }>(items: Item[], held: string[]): Item[] {
  const places = new Map(held.map((id, place) => [id, place]))
  const known = items
    .filter(({ id }) => places.has(id))
    .sort((a, b) => (places.get(b.id) ?? 0) - (places.get(a.id) ?? 0))
  return items.map((item) => (places.has(item.id) && known.pop()) || item)
}
