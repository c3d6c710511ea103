import { SquareArrowOutUpRight } from 'lucide-react'
import { type ReactNode, useCallback, useMemo } from 'react'
import { call } from '../../client/call'
import { Button } from '../../ui/button'
import { DiffCount } from '../../ui/diff-count'
import { showError } from '../../ui/errors'
import { Failed, Loading } from '../../ui/feedback'
import { spellPath } from '../../ui/hidden-characters'
import { Modal } from '../../ui/modal'
import { useLoaded } from '../../ui/use-loaded'
import { Comparison } from '../comparison'
import type { TurnGroup } from '../groups'
import { ACTIONS, countPaths, doubtOf, KindIcon, PaneHeader, PathName, VERBS } from '../looks'
import { OutcomeNotice } from '../outcome-notice'
import { usePathFilter } from '../path-filter'
import { PathList } from '../path-list'
import { ReverseButton } from '../reverse-button'
import { viewTurn } from '../store'
import { openChanged, useNetChanges } from './net-changes'
import { filesOf, isOnDisk, type TurnFile } from './turn-files'

/** What one turn did, file by file. Later edits do not show in it. */
export function TurnDialog({
  group: { turn, changes },
  path,
}: {
  group: TurnGroup
  path?: string
}): ReactNode {
  const files = useMemo(() => filesOf(changes), [changes])
  const [listed, filter] = usePathFilter(files)
  const shown = files.find((file) => file.path === path) ?? files[0]
  const show = (file: TurnFile): void => viewTurn({ turn, path: file.path })
  return (
    <Modal title={`What turn ${turn} changed`} size="full" onClose={() => viewTurn(null)}>
      <div className="split">
        {files.length > 1 && (
          <div className="split-list">
            <div className="row">{filter}</div>
            <PathList items={listed} shown={shown} onShow={show}>
              {(file, tabIndex) => (
                <button
                  className="list-item"
                  tabIndex={tabIndex}
                  aria-current={file === shown}

                  data-first-focus={file === shown || undefined}
                  onClick={() => show(file)}
                >
                  <KindIcon {...file} />
                  <PathName {...file} spoken={`${VERBS[file.kind]} ${spellPath(file.path)}`} />
                  {file.undone && <span className="badge">Undone</span>}
                </button>
              )}
            </PathList>
          </div>
        )}
        {shown && <FilePane key={shown.path} turn={turn} file={shown} />}
      </div>
      <div className="review-outcome">
        <OutcomeNotice />
      </div>
      <footer className="modal-footer row">
        <span className="grow hint">{countPaths(files)}</span>
        <Button onClick={() => viewTurn(null)}>Done</Button>
      </footer>
    </Modal>
  )
}

function FilePane({ turn, file }: { turn: number; file: TurnFile }): ReactNode {
  const { path, changes, undone, uncertain } = file
  const { session_id, id: firstId } = changes[0]
  const lastId = changes.at(-1)?.id ?? firstId
  const [net] = useNetChanges(useMemo(() => [file], [file]))
  const load = useCallback(() => {
    const first = call('changes.view', { session_id, id: firstId })
    return Promise.all([first, lastId === firstId ? first : call('changes.view', { session_id, id: lastId })])
  }, [session_id, firstId, lastId])
  const { value: views, error, reload } = useLoaded(load)
  const doubted = changes.find(({ certainty }) => certainty !== 'exact')
  const action = undone ? 'redo' : 'undo'

  function open(): void {
    viewTurn(null)
    openChanged(changes).catch(showError)
  }

  return (
    <section className="split-pane" aria-label={path}>
      <PaneHeader path={path}>
        {net?.lines && <DiffCount {...net.lines} />}
        {isOnDisk(file) && (
          <Button look="quiet" icon={SquareArrowOutUpRight} onClick={open}>
            Open
          </Button>
        )}
        <ReverseButton
          icon={ACTIONS[action].icon}
          action={action}
          scope={{ turn, path, include_uncertain: uncertain }}
        >
          {ACTIONS[action].label} this {file.entry === 'directory' ? 'folder' : 'file'}
        </ReverseButton>
      </PaneHeader>
      <div className="pane-notes hint">
        {doubted && <p>{doubtOf(doubted)}</p>}
        {net?.interleaved && (
          <p>This file was also edited between the turn’s changes. Those edits show here too.</p>
        )}
      </div>
      {error && <Failed title="The diff did not load" error={error} retry={reload} />}
      {!error && !views && <Loading>Loading the diff…</Loading>}
      {!error && views && (
        <Comparison
          path={path}
          mode={views[1].mode ?? views[0].mode}
          from={{ label: 'Before the turn', content: views[0].before }}
          to={{ label: 'After it', content: views[1].after }}
        />
      )}
    </section>
  )
}
