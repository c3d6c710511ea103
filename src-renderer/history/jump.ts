import type { SearchHit, SearchMatch } from '@shared/history'
import type { Session } from '@shared/sessions'
import { spotlight } from '../conversation/store'
import { ask, goToSession } from '../sessions/actions'
import { showError } from '../ui/errors'

type Place = Pick<SearchMatch, 'seq' | 'branch'> & Partial<SearchMatch>

/** Opens a session, at a match or a turn if one is given. It asks first if that lies on another branch. */
export function jumpTo(session: Session, place?: Place): void {
  async function go(): Promise<void> {
    await goToSession(session)
    const words = place?.snippet?.filter(({ match }) => match).map(({ text }) => text) ?? []
    if (place?.seq != null) spotlight({ seq: place.seq, words })
  }

  if (place?.branch == null) go().catch(showError)
  else ask({ type: 'switch-branch', session, head: place.branch, afterwards: go })
}

/** The matches that can be jumped to, which one in the title cannot. */
export function matchesInText({ matches }: SearchHit): SearchMatch[] {
  return matches.filter(({ seq }) => seq !== null)
}
