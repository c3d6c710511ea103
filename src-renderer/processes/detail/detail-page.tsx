import { type Finding, findingInWords, isBroken, type ProcessDetail } from '@shared/processes'
import { type ReactNode, useCallback } from 'react'
import { call } from '../../client/call'
import { Callout, Failed, Loading } from '../../ui/feedback'
import { Revealed } from '../../ui/revealed'
import { useLoaded } from '../../ui/use-loaded'
import { useShortPath, workspaceInReach } from '../../workspaces/store'
import { useActiveProcess } from '../active'
import { Findings } from '../findings'
import { Lines } from '../lines'
import { Marks, useIsActive } from '../marks'
import { Outcome } from '../outcome'
import { PageHeader } from '../page-header'
import { Deliverables, Instructions, Rules } from '../parts/definition'
import { OriginFacts } from '../parts/origin'
import { PhaseGraph } from '../parts/phases'
import { Fact, Section } from '../parts/section'
import { Tools } from '../parts/tools'
import { loadProcesses, useProcesses } from '../store'
import { isEditable, kindOf, tally, WHOSE } from '../words'
import { Actions } from './actions'
import { RunBox } from './run-box'

/** `name` may be a path. */
export function DetailPage({ name }: { name: string }): ReactNode {
  const revision = useProcesses((state) => state.revision)
  const load = useCallback(() => call('processes.get', { name, workspace: workspaceInReach() }), [name])
  const { value: process, error } = useLoaded(load, revision)
  const shown = error ? undefined : process
  return (
    <>
      <PageHeader title={process?.name ?? name}>
        {shown && <Marks process={shown} />}
        <span className="grow" />
        {shown && <Actions process={shown} processRef={name} />}
      </PageHeader>
      {error && <Failed title="This process did not load" error={error} retry={loadProcesses} />}
      {!process && !error && <Loading>Loading the process…</Loading>}
      {shown && <Body process={shown} processRef={name} />}
    </>
  )
}

function Body({ process, processRef }: { process: ProcessDetail; processRef: string }): ReactNode {
  const { name, description, definition, findings, tools, source, installed, overrides } = process
  const shortPath = useShortPath()
  const mend = isEditable(process)
    ? 'Choose Edit to mend them.'
    : 'Mend them at its source, which is named below.'
  return (
    <div className="task-page">
      <div className="process-page process-detail stack">
        <Outcome />
        {description && (
          <p className="lead verbatim" dir="auto">
            <Revealed text={description} />
          </p>
        )}
        {useIsActive(process) && <ActiveNotes findings={findings} />}
        {findings.length > 0 && (
          <Section
            title={tally(findings)}
            hint={isBroken(process) ? `It cannot be used with errors. ${mend}` : undefined}
          >
            <Findings findings={findings} />
          </Section>
        )}
        {definition && (
          <>
            <RunBox processRef={processRef} definition={definition} />
            <PhaseGraph definition={definition} />
            <Deliverables definition={definition} />
            <Rules definition={definition} />
          </>
        )}
        <Tools policy={definition?.tools} bundled={tools} />
        {definition && <Instructions definition={definition} />}
        <Section title="Source">
          <dl className="facts">
            <Fact name="Kind" text={kindOf(process)} />
            {installed && <OriginFacts origin={installed} />}
            <Fact name="File" text={source.file && shortPath(source.file)} mono />
            <Fact name="In place of" text={overrides && `${WHOSE[overrides]} ${name}`} />
            <Fact name="Version" text={process.version} />
            <Fact name="Author" text={process.author} />
            <Fact name="Tags" text={process.tags.join(', ')} />
          </dl>
        </Section>
      </div>
    </div>
  )
}

/** What only its use has shown. The findings are listed below it. */
function ActiveNotes({ findings }: { findings: Finding[] }): ReactNode {
  const active = useActiveProcess((state) => state.active)
  const listed = findings.map(findingInWords)
  const warnings = active?.warnings.filter((warning) => !listed.includes(warning)) ?? []
  return (
    <>
      {active?.problem && !isBroken({ findings }) && <Callout tone="bad">{active.problem}</Callout>}
      {warnings.length > 0 && (
        <Callout tone="warn">
          <Lines lines={warnings} />
        </Callout>
      )}
    </>
  )
}
