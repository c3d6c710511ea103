import { resolve } from 'node:path'
import { describeGuard, standingGuards } from './guards'
import { type Decision, type Policy, standingLeave } from './policy'
import type { Request } from './request'
import type { McpCall } from './rule-names'
import { allowingRule } from './rules'

/** For a call that nothing forbids. The server's word that a tool only reads does not spare the question. */
export function decideMcp(policy: Policy, request: Request, { server, tool, paths }: McpCall): Decision {
  const { mode, workspace } = policy
  const mayWrite = request.effects.includes('writes')
  for (const path of paths.map((each) => resolve(workspace, each))) {
    const touch = { path, spelled: path, use: mayWrite ? 'writes' : 'reads' } as const
    const [guard] = standingGuards(policy, request.tool, touch)
    if (guard)
      return { verdict: 'ask', reason: describeGuard(policy, guard, touch), guarded: true, always: [] }
  }
  const rule = allowingRule(policy.allow, { ...request, workspace })
  if (rule) return { verdict: 'allow', by: `rule ${rule}` }
  const leaves = [standingLeave(policy, 'commands'), standingLeave(policy, 'web')]
  if (leaves.every(Boolean)) return { verdict: 'allow', by: [...new Set(leaves)].join(', ') }
  const what = mayWrite
    ? `Loom cannot tell what this tool of the MCP server "${server}" does.`
    : `The MCP server "${server}" says that ${tool} only reads, which Loom cannot check.`
  return {
    verdict: 'ask',
    reason: `${what} It needs approval in ${mode} mode.`,
    guarded: false,
    always: [request.tool],
  }
}
