import { onlyNamed } from '@shared/named-dependencies'
import type { AnyReview, PackageReview } from '@shared/packages'
import { counted, sizeInWords } from '@shared/words'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Callout } from '../../ui/feedback'
import { Revealed, RevealedPath } from '../../ui/revealed'
import { Findings } from '../findings'
import { Lines } from '../lines'
import { Instructions, Rules } from '../parts/definition'
import { OriginFacts } from '../parts/origin'
import { PhaseList } from '../parts/phases'
import { Fact, Section } from '../parts/section'
import { Code, CodeFile, Tools } from '../parts/tools'
import { tally } from '../words'
import { Replaced } from './replaced'

const RISKS = {
  low: { tone: 'info', label: 'Low risk' },
  medium: { tone: 'warn', label: 'Medium risk' },
  high: { tone: 'bad', label: 'High risk' },
} as const

/** With more files of code than this, drawing them all would hold up the window. */
export const MAX_UNFOLDED = 20

export function ReviewBody({ review }: { review: PackageReview }): ReactNode {
  const { definition, origin, findings, tools, files } = review
  const code = files.filter(({ is_code }) => is_code)
  const unfolded = tools.length + code.length <= MAX_UNFOLDED
  return (
    <>
      <div className="stack">
        <Replaced review={review} />
        {definition.description && (
          <p className="lead verbatim">
            <Revealed text={definition.description} />
          </p>
        )}
        <dl className="facts">
          <OriginFacts origin={origin} />
          <Fact name="Version" text={definition.version} />
          <Fact name="Author" text={definition.author} />
        </dl>
        <RiskAndNotes review={review} />
      </div>
      <Tools policy={definition.tools} bundled={tools} open={unfolded} />
      {code.length > 0 && (
        <Section title="Other code" hint="A tool can import or run these.">
          {code.map(({ path, text }) =>
            unfolded ? (
              <CodeFile key={path} path={path} text={text} />
            ) : (
              <Code key={path} summary={<RevealedPath path={path} />} path={path} text={text} open={false} />
            ),
          )}
        </Section>
      )}
      <Dependencies review={review} />
      {findings.length > 0 && (
        <Section title={tally(findings)}>
          <Findings findings={findings} />
        </Section>
      )}
      <PhaseList definition={definition} />
      <Rules definition={definition} />
      <Instructions definition={definition} open />
      <Files files={files} tools={tools} />
    </>
  )
}

export function RiskAndNotes({ review: { risk, notes } }: { review: AnyReview }): ReactNode {
  return (
    <>
      <Callout tone={RISKS[risk.level].tone}>
        <strong>{RISKS[risk.level].label}</strong>
        <ul>
          {risk.reasons.map((reason, index) => (
            <li key={index}>
              <Revealed text={reason} />
            </li>
          ))}
        </ul>
      </Callout>
      {notes.length > 0 && (
        <Callout tone="info">
          <Lines lines={notes} />
        </Callout>
      )}
    </>
  )
}

function Dependencies({ review }: { review: PackageReview }): ReactNode {
  const { dependencies, definition } = review
  if (dependencies.length + definition.dependencies.length === 0) return null
  const installed = dependencies.map(({ name, range }) => `${name} ${range}`)
  return (
    <Section
      title="Dependencies"
      hint={
        installed.length > 0
          ? 'They go into the package’s own folder. Their install scripts do not run.'
          : undefined
      }
    >
      <dl className="facts">
        <Fact name="Installs" text={installed.join('\n')} mono />
        <Fact name="Only names" text={onlyNamed(review).join('\n')} mono />
      </dl>
    </Section>
  )
}

interface FilesProps extends Pick<PackageReview, 'files'> {
  tools?: PackageReview['tools']
  noun?: string
}

export function Files({ files, tools = [], noun = 'file' }: FilesProps): ReactNode {
  const size = sizeInWords(files.reduce((sum, { bytes }) => sum + bytes, 0))
  return (
    <details className="advanced process-section">
      <summary className="row">
        <ChevronRight /> <h2>{counted(files.length, noun)}</h2> <span className="hint">{size}</span>
      </summary>
      <ul className="file-rows">
        {files.map(({ path, bytes, text }) => (
          <li key={path}>
            <Code
              summary={
                <>
                  <code className="verbatim">
                    <RevealedPath path={path} />
                  </code>
                  {sizeInWords(bytes)}
                </>
              }
              path={path}
              text={text ?? tools.find(({ file }) => file === path)?.code ?? null}
              open={false}
            />
          </li>
        ))}
      </ul>
    </details>
  )
}
