import { onlyNamed } from '@shared/named-dependencies'
import type { PackageFile, PackageReview, SkillsReview } from '@shared/packages'
import type { Phase, ProcessDefinition, ProcessRule } from '@shared/process-definition'
import { type BundledTool, findingInWords, type PackageOrigin, type ProcessDetail } from '@shared/processes'
import { counted, sizeInWords } from '@shared/words'
import { cutLine } from '../../workspace/lines'
import { shortList } from '../../workspace/markdown-text'
import type { Style } from '../terminal-text'
import { namesLine, placeOf } from './process-text'
import { Sheet } from './sheet'

const MAX_FILES = 200
const SHORT_DESCRIPTION = 80
const RISK_STYLES: Record<PackageReview['risk']['level'], Style> = {
  low: 'green',
  medium: 'yellow',
  high: 'red',
}
const PHASE_MODES: Record<ProcessDefinition['phase_mode'], string> = {
  strict: 'strict: they are the plan',
  guided: "guided: the planner's blueprint",
  suggestive: 'suggestive: a hint for the planner',
}

export function describeProcess(detail: ProcessDetail): string {
  const { name, definition, source, installed, overrides, tools, findings } = detail
  const sheet = new Sheet(process.stdout)
  if (definition) addAbout(sheet, definition)
  else sheet.heading(`${name} has errors, and cannot be used`, 'red')
  sheet.lines([
    `From: ${placeOf(detail)}${source.file === null ? '' : `, ${source.file}`}`,
    ...(installed ? originLines(installed) : []),
    ...(overrides ? [`It takes the place of the ${overrides} process of that name.`] : []),
  ])
  if (definition) addWork(sheet, definition)
  if (tools.length > 0) sheet.heading('Its own tools')
  for (const tool of tools) addTool(sheet, tool)
  sheet.section(definition ? 'Warnings' : 'Findings', findings.map(findingInWords))
  return sheet.text
}

/** The risk comes last, where it is still on the screen. */
export function describeReview(review: PackageReview, stream: { isTTY?: boolean }): string {
  const { definition, origin, tools, dependencies, files, findings, notes, risk } = review
  const sheet = new Sheet(stream)
  addAbout(sheet, definition)
  sheet.lines(originLines(origin))
  sheet.quote('Persona', definition.persona)
  sheet.quote('Tool guidance', definition.tool_guidance)
  addWork(sheet, definition)
  for (const tool of tools) {
    sheet.heading(`Tool ${tool.file}`)
    addTool(sheet, tool)
    sheet.code(tool.code)
  }
  for (const { path, text } of files.filter(({ is_code }) => is_code)) {
    sheet.heading(`Other code: ${path}`)
    sheet.code(text)
  }
  sheet.section(
    'Dependencies to install',
    dependencies.map(({ name, range }) => `${name} ${range}`),
  )
  sheet.section('Dependencies that it names, which are not installed', onlyNamed(review))
  addFiles(sheet, files)
  sheet.section('Warnings', findings.map(findingInWords))
  sheet.section('Notes', notes)
  sheet.section('What it replaces', replacedLines(review))
  addRisk(sheet, risk)
  return `${sheet.text}\n`
}

export function describeSkills({ skills, notes, risk }: SkillsReview, stream: { isTTY?: boolean }): string {
  const sheet = new Sheet(stream)
  for (const { name, origin, text, files, warnings, replaces, changes } of skills) {
    sheet.heading(`Skill ${name}`)
    sheet.lines(originLines(origin))
    sheet.code(text)
    for (const script of files.filter(({ is_code }) => is_code)) {
      sheet.heading(`Script ${name}/${script.path}`)
      sheet.code(script.text)
    }
    addFiles(sheet, files, 'more file')
    sheet.section('Warnings', warnings)
    sheet.section(
      'What it replaces',
      replaces ? [replaces.folder, ...differences(replaces.origin, changes)] : [],
    )
  }
  if (skills.length > 1)
    sheet.section(
      `${counted(skills.length, 'skill')}. To take only some, use --skill NAME`,
      skills.map(({ name, description }) => `${name}: ${cutLine(description, SHORT_DESCRIPTION)}`),
    )
  sheet.section('Notes', notes)
  addRisk(sheet, risk)
  return `${sheet.text}\n`
}

function addFiles(sheet: Sheet, files: PackageFile[], noun = 'file'): void {
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0)
  sheet.section(
    `${counted(files.length, noun)}, ${sizeInWords(bytes)}`,
    shortList(files, ({ path, bytes }) => `${path} (${sizeInWords(bytes)})`, MAX_FILES),
  )
}

function addRisk(sheet: Sheet, { level, reasons }: PackageReview['risk']): void {
  sheet.heading(`Risk: ${level}`, RISK_STYLES[level])
  sheet.lines(reasons.map((reason) => `- ${reason}`))
}

function addAbout(sheet: Sheet, { name, version, description, author, tags }: ProcessDefinition): void {
  sheet.heading(`${name} ${version}`.trim())
  if (description) sheet.code(description)
  sheet.lines([...(author ? [`Author: ${author}`] : []), ...namesLine('Tags', tags)])
}

function originLines({ source, ref, subfolder, commit }: PackageOrigin): string[] {
  return Object.entries({ Source: source, Ref: ref, Subfolder: subfolder, Commit: commit }).flatMap(
    ([label, value]) => (value === null ? [] : `${label}: ${value}`),
  )
}

function addWork(sheet: Sheet, { phases, phase_mode, verification, tools, tests }: ProcessDefinition): void {
  if (phases.length > 0) sheet.heading(`Phases (${PHASE_MODES[phase_mode]})`)
  for (const phase of phases) {
    sheet.lines([phaseLine(phase)], 'cyan')
    if (phase.description) sheet.code(phase.description)
    sheet.lines(phase.deliverables.map((deliverable) => `→ ${deliverable}`))
  }
  sheet.section('Rules', verification.rules.map(ruleLine))
  sheet.section("Loom's tools", [
    ...namesLine('Required', tools.required),
    ...namesLine('Excluded', tools.excluded),
  ])
  sheet.section(
    'Tests',
    tests.map(({ id, mode }) => `${id} (${mode})`),
  )
}

function phaseLine({ id, depends_on, is_critical_path, is_synthesis }: Phase): string {
  const notes = [
    depends_on.length > 0 && `after ${depends_on.join(', ')}`,
    is_critical_path && 'critical',
    is_synthesis && 'synthesis',
  ].filter(Boolean)
  return notes.length > 0 ? `${id} (${notes.join('; ')})` : id
}

function ruleLine({ name, severity, description, check }: ProcessRule): string {
  return `${name} (${severity}): ${(description || check).trim()}`
}

function addTool(sheet: Sheet, { name, file, description, effects, unavailable }: BundledTool): void {
  if (name !== null || unavailable === null)
    sheet.lines([`${name ?? file}${description && `: ${description}`}`], 'cyan')
  if (unavailable === null)
    sheet.lines([`Effects: ${effects.join(', ') || 'none'} (unchecked: Loom takes the author's word)`])
  else sheet.lines([`Unavailable: ${unavailable}`], 'yellow')
}

function replacedLines({ replaces, changes }: PackageReview): string[] {
  if (!replaces) return []
  const { name, version, source, installed } = replaces
  return [
    `${`${name} ${version}`.trim()} (${placeOf(replaces)}${source.file === null ? '' : `, ${source.file}`})`,
    ...differences(installed, changes),
  ]
}

function differences(installed: PackageOrigin | null, changes: PackageReview['changes']): string[] {
  return [
    ...(installed ? originLines(installed) : []),
    ...(changes?.length === 0 ? ['No file differs.'] : []),
    ...shortList(changes ?? [], ({ path, kind }) => `${path}: ${kind}`, MAX_FILES),
  ]
}
