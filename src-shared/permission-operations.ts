import { z } from 'zod'
import { Origin } from './changes'
import { Outcome } from './messages'
import { Empty, InSession, InWorkspace, MaybeInWorkspace, operation, Path } from './operation'
import { PageQuery, pageOf, WholeNumber } from './page'
import { Grant, Rule, RuleEntry, RuleLevel, SandboxStatus, Trust, Verdict } from './permissions'

/** A session stands for its workspace too. */
const Scope = z.object({ workspace: Path.optional(), session_id: z.string().min(1).optional() })

export const AuditEntry = Origin.extend({
  /** As the model wrote them, cut to 2,000 characters. */
  arguments: z.string(),
  at: z.number(),
  /** Empty where it came to no decision, or an earlier Loom kept none. */
  decided_by: z.array(z.string()),
  outcome: Outcome,
  summary: z.string(),
  /** The start of what the model was told, unless the outcome is `ok`. */
  problem: z.string().nullable(),
  changes: z.number(),
})
export type AuditEntry = z.infer<typeof AuditEntry>

export const permissionOperations = {
  /** The rules that hold in this scope: the session's, then the workspace's, then the user's. */
  'rules.list': operation('GET /rules', Scope.extend(PageQuery.shape), pageOf(RuleEntry)),
  'rules.add': operation(
    'POST /rules',
    Scope.extend({ level: RuleLevel, verdict: Verdict, rule: z.string().trim().max(10_000).pipe(Rule) }),
    Empty,
  ),
  'rules.remove': operation('DELETE /rules/:id', z.object({ id: z.string().min(1).max(100) }), Empty),

  'grants.list': operation('GET /grants', PageQuery, pageOf(Grant)),
  'grants.remove': operation('DELETE /grants/:id', z.object({ id: WholeNumber }), Empty),

  'trust.get': operation('GET /trust', InWorkspace, Trust),
  /** Fails with `stale_file` where the files no longer have this digest. */
  'trust.accept': operation('POST /trust', InWorkspace.extend({ digest: z.string().max(200) }), Trust),
  'trust.revoke': operation('POST /trust/revoke', InWorkspace, Trust),

  'sandbox.status': operation('GET /sandbox', MaybeInWorkspace, SandboxStatus),

  /** Each finished call, of every branch, the latest first. */
  'audit.list': operation(
    'GET /sessions/:session_id/audit',
    InSession.extend(PageQuery.shape),
    pageOf(AuditEntry),
  ),
}
