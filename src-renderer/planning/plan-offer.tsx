import type { ReactNode } from 'react'

export function PlanOffer(): ReactNode {
  return null
}
