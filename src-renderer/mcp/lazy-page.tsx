import type { Settings } from '@shared/settings'
import type { ReactNode } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { lazyModule } from '../ui/lazy-module'

const page = lazyModule(() => import('./mcp-page'))

export function LazyMcpPage({ settings }: { settings: Settings }): ReactNode {
  const { module, error } = page.useModule()
  if (error) return <Failed title="This page did not load" error={error} retry={() => location.reload()} />
  return module ? <module.McpPage settings={settings} /> : <Loading>Loading…</Loading>
}
