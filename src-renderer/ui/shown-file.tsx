import type { ReactNode } from 'react'
import { hasHiddenCharacters } from './hidden-characters'
import { highlighter } from './markdown/code-block'
import { RevealedFile, RevealedPath } from './revealed'
import './shown-file.css'

/** Longer code stays plain, as colouring it would hold up the window. */
const MAX_COLOURED_CHARS = 20_000

interface ShownFileProps {
  path: string
  /** Null where it is not text, or too long. */
  text: string | null
  language?: string
  /** Badges, beside the path. */
  children?: ReactNode
}

/** A whole file that the user must judge before they trust it. */
export function ShownFile({ path, text, language, children }: ShownFileProps): ReactNode {
  return (
    <section className="shown-file" aria-label={path}>
      <header className="row">
        <h3 className="grow mono verbatim">
          <RevealedPath path={path} />
        </h3>
        {children}
      </header>
      {text === null ? (
        <p className="hint">Not text, or too long to show. Look at it in another program first.</p>
      ) : (
        <pre className="in-order verbatim">
          {language && canBeColoured(text) ? (
            <Coloured text={text} language={language} />
          ) : (
            <RevealedFile text={text} />
          )}
        </pre>
      )}
    </section>
  )
}

/** Colours would leave hidden characters unmarked. */
function canBeColoured(text: string): boolean {
  return text.length <= MAX_COLOURED_CHARS && !hasHiddenCharacters(text.replaceAll('\r\n', '\n'))
}

function Coloured({ text, language }: { text: string; language: string }): ReactNode {
  return highlighter.useModule().module?.highlight(text, language) ?? text
}
