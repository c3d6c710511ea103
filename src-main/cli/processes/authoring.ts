import { join } from 'node:path'
import { stderr } from 'node:process'
import { type Finding, findingInWords, isBroken, type TestResult } from '@shared/processes'
import { counted } from '@shared/words'
import { pasteable } from '../../pasteable'
import { resolvePath } from '../../workspace/paths'
import type { ListOptions } from '../commands/options'
import { EXIT } from '../exit-codes'
import { Printer } from '../follow/printer'
import { inFolder } from '../in-folder'
import { print, printJson, printLines } from '../print'
import { cell, oneLine, paint, type Style, tableLines } from '../terminal-text'
import { NOBODY, unlessInterrupted, withService } from '../with-service'
import { commandLineRef, existingPath } from './process-ref'

export interface TestOptions extends ListOptions {
  live?: boolean
  only?: string
  model?: string
}

export interface NewOptions extends ListOptions {
  dir?: string
}

const MARKS: Record<TestResult['status'], [mark: string, style: Style]> = {
  passed: ['✓', 'green'],
  failed: ['✗', 'red'],
  skipped: ['-', 'dim'],
}

export function checkProcess(given: string, options: ListOptions): Promise<number> {
  return inFolder(options, async (service, workspace) => {
    // A check trusts nothing, so here a bare word may be a package's folder too.
    const process =
      (await existingPath(join(given, 'process.yaml'), workspace)) ?? (await commandLineRef(given, workspace))
    const checked = await service.call('authoring.check', { process, workspace })
    const ok = !isBroken(checked)
    if (options.json) printJson({ ...checked, ok })
    else
      printLines([...checked.findings.map(findingLine), verdictOn(checked.name ?? given, checked.findings)])
    return ok ? EXIT.done : EXIT.usage
  })
}

function verdictOn(name: string, findings: Finding[]): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length
  const warnings = findings.length > errors && counted(findings.length - errors, 'warning')
  if (errors === 0) return `${name} is valid${warnings ? `, with ${warnings}` : ''}.`
  return `${name} has ${counted(errors, 'error')}${warnings ? ` and ${warnings}` : ''}, and cannot be used.`
}

function findingLine(finding: Finding): string {
  return findingInWords(finding) + (finding.severity === 'warning' ? ' (warning)' : '')
}

export function testProcess(given: string, options: TestOptions): Promise<number> {
  const { live, only, model, json } = options
  return inFolder(options, async (service, workspace, interrupted) => {
    const process = await commandLineRef(given, workspace)
    const printer = new Printer({ asides: stderr, streams: false })
    service.subscribe((event) => {
      if (event.type === 'task' && event.event)
        printer.aside(`  [task ${event.task.id}] ${cell(event.event.text)}`)
    })
    const tested = await unlessInterrupted(
      service.call('trials.run', { process, workspace, live, only, model }),
      interrupted,
    )
    if (!tested) return EXIT.interrupted
    if (json) printJson(tested)
    else print(resultsText(tested.name, tested.results))
    return tested.results.some(({ status }) => status === 'failed') ? EXIT.failed : EXIT.done
  })
}

function resultsText(name: string, results: TestResult[]): string {
  const lines = results.flatMap(({ id, mode, status, reasons, task_id }) => {
    const [mark, style] = MARKS[status]
    const task = task_id === undefined ? [] : [`Its run: loom status ${task_id}`]
    return [
      paint(process.stdout, style, `${mark} ${oneLine(id)} (${mode}) ${status}`),
      ...[...reasons, ...task].map((reason) => `    ${oneLine(reason)}`),
    ]
  })
  const counts = Object.keys(MARKS).flatMap((status) => {
    const { length } = results.filter((result) => result.status === status)
    return length > 0 ? `${length} ${status}` : []
  })
  const total = counts.join(', ') || 'no tests. Add some under "tests"'
  return `${[...lines, `${name}: ${total}.`].join('\n')}\n`
}

export function newProcess(name: string, options: NewOptions): Promise<number> {
  const { dir, json } = options
  return inFolder(options, async (service, workspace) => {
    const parent = dir && (await resolvePath(workspace, dir)).absolute
    const made = await service.call('authoring.create', { name, parent })
    if (json) return printJson({ name, ...made })
    const ref = parent ? pasteable(made.folder, 'FOLDER') : name
    const steps = [
      [`loom process check ${ref}`, 'finds its errors'],
      [`loom process test ${ref}`, 'runs its tests'],
      ...(parent ? [[`loom install ${ref}`, 'installs it, which lets its tools run']] : []),
      [`loom run --process ${name} "GOAL"`, 'runs it'],
    ]
    return printLines([
      `Made ${made.file}`,
      'Edit that, and then:',
      ...tableLines(steps).map((line) => `  ${line}`),
    ])
  })
}

export function printSchema(): Promise<number> {
  return withService(NOBODY, async (service) =>
    print(`${JSON.stringify(await service.call('authoring.schema', {}), null, 2)}\n`),
  )
}
