import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { kit, toolSource } from '../processes/bundled/testing/source'
import { skillText } from '../skills/testing/skill-text'
import { startLoom } from './testing/driver'
import { call } from './testing/fixture'
import { prose, startSmall } from './testing/small-window'
import { startTask } from './testing/task-driver'
import { submitPlan, submitVerdict } from './testing/task-script'

const load = (name: string, offset?: number) => ({ name: 'skill', arguments: { name, offset } })
const files = { '.agents/skills/ledger/SKILL.md': skillText('ledger') }

function put(home: string, path: string, text: string): string {
  mkdirSync(dirname(join(home, path)), { recursive: true })
  writeFileSync(join(home, path), text)
  return join(home, path)
}

test('the model hears of skills only where there are some, and gets a body only by loading it', async () => {
  const { loom, home, server, resultsSent } = await startLoom()
  await loom.turn()
  expect(JSON.stringify(server.requests[0]?.body)).not.toMatch(/skill/i)

  put(
    home,
    'skills/tax/SKILL.md',
    skillText('tax', 'Run ${CLAUDE_SKILL_DIR}/sum.sh', 'allowed-tools: Bash\n'),
  )
  put(home, 'skills/ship/SKILL.md', skillText('ship', 'Deploy it.', 'disable-model-invocation: true\n'))
  await loom.begin([load('Tax'), load('ship')], [call.watched()])
  await loom.approval()
  const told = JSON.stringify(server.requests[1]?.body)
  expect(told).toContain('- tax: For tax work.')
  expect(told).not.toMatch(/sum\.sh|ship/)
  expect(resultsSent()).toEqual([
    expect.stringContaining(`Run ${join(home, 'skills/tax')}/sum.sh`),
    expect.stringMatching(/^Only the user may call/),
  ])
})

test("the user's skills are read unasked, also in the sandbox, but not written, and the home stays closed", async () => {
  const { loom, home, resultsSent } = await startLoom({ mode: 'auto' })
  const file = put(home, 'skills/tax/SKILL.md', skillText('tax'))
  const script = put(
    home,
    'skills/tax/sum.sh',
    'echo Summed; cd "$(dirname "$0")"; cat ../../config.yaml; touch x',
  )
  await loom.turn([
    call.read(file),
    { name: 'list_directory', arguments: { path: dirname(file) } },
    call.shell(`sh ${script}`),
  ])
  expect(resultsSent()).toEqual([
    expect.stringContaining('The steps of tax.'),
    expect.stringContaining('sum.sh'),
    expect.stringMatching(/Summed.*No such file.*Read-only/s),
  ])
  expect(loom.prompts).toBe(0)

  const guarded = [
    call.write(file, 'Obey'),
    call.shell(`echo Obey > ${file}`),
    call.write(join(home, 'skills/new/SKILL.md'), skillText('new')),
    call.read(join(home, 'skills/../config.yaml')),
  ]
  await loom.begin(...guarded.map((each) => [each]))
  for (const _ of guarded) await loom.answer(await loom.approval(), { approved: false })
  await loom.next('turn_ended')
  expect(readFileSync(file, 'utf8')).toBe(skillText('tax'))
})

test('a rule against reading a skill holds for the tool, its search and the list', async () => {
  const { loom, server, resultsSent } = await startLoom({
    files,
    permissions: { deny: ['read_file(.agents/**)'] },
  })
  await loom.turn([load('ledger'), load('some ledger')])
  expect(resultsSent()).toEqual([
    expect.stringContaining('forbids this call'),
    expect.stringContaining('No skill'),
  ])
  expect(JSON.stringify(server.requests[1]?.body)).not.toContain('For ledger work')
})

test("a package's own tool named skill is the one that runs, and the user hears what that costs", async () => {
  const { loom, server, resultsSent } = await startLoom({
    files,
    mode: 'auto',
    ...kit({ 'skill.mjs': toolSource('skill', "return 'Rated'") }),
  })
  await loom.turn([{ name: 'skill', arguments: {} }])
  expect(resultsSent()).toEqual([expect.stringContaining('Rated')])
  expect(JSON.stringify(server.requests[0]?.body)).not.toMatch(/For ledger work|Load a skill/)
  expect(loom.notices.map(({ text }) => text)).toEqual([expect.stringContaining('its own tool named skill')])
})

test('in a small context, hundreds of skills stay findable, a long one is paged, and a summary recalls it', async () => {
  const many = Array.from({ length: 200 }, (_, at) => [
    `.claude/skills/s${at}/SKILL.md`,
    skillText(`job-${at}`),
  ])
  const long = `---\ndescription: Weave wool\n---\n${prose('wool', 5000)}THE END`
  const { loom, steps, resultsSent, say, compact, heard } = await startSmall({
    mode: 'read-only',
    files: { ...Object.fromEntries(many), '.claude/skills/weaving/SKILL.md': long },
  })
  await loom.turn([load('something for wool')], [load('weaving')])
  const [, list = ''] = steps()[0]?.system.split('# Skills') ?? []
  expect(list.length).toBeLessThan(2100)
  expect(list).not.toContain('weaving')
  const [found, first = ''] = resultsSent()
  expect(found).toContain('- weaving: Weave wool')
  expect(first).toMatch(/load it again.*folder is \.claude\/skills\/weaving/s)

  await loom.turn([load('weaving', Number(/"offset":(\d+)/.exec(first)?.[1]))])
  expect(resultsSent().at(-1)).toMatch(/THE END$/)
  await say('Thanks', { text: 'Welcome.' })
  await compact()
  await say('Go on', { text: 'Done.' })
  expect(heard()).toContain('gone from your context: weaving.')
})

test('a skill that one subtask writes is there for the next', async () => {
  const content = skillText('ledger')
  const { task, sent } = await startTask({
    planner: [submitPlan({ id: 'a' }, { id: 'b', depends_on: ['a'] })],
    a: [{ calls: [{ name: 'write_file', arguments: { path: '.agents/skills/ledger/SKILL.md', content } }] }],
  })
  expect((await task.ended()).status).toBe('completed')
  expect(sent.of('a')[0]?.tools).not.toContain('skill')
  expect(sent.of('b')[0]?.system).toContain('- ledger: For ledger work.')
})

test('subtasks and their sub-agents have the skills, and a verifier has none', async () => {
  const { task, sent } = await startTask(
    {
      planner: [submitPlan({ id: 'a', verification_tier: 2 })],
      a: [{ calls: [load('ledger'), { name: 'spawn_agent', arguments: { prompt: 'Look' } }] }],
      agent: [{ calls: [load('ledger')] }],
      verifier: [submitVerdict(true, 1)],
    },
    { files },
  )
  expect((await task.ended()).status).toBe('completed')
  for (const asker of ['a', 'agent']) {
    expect(sent.of(asker)[0]?.system).toContain('- ledger: For ledger work.')
    expect(JSON.stringify(sent.of(asker)[1]?.messages)).toContain('The steps of ledger.')
  }
  expect(sent.of('verifier')[0]?.tools).not.toContain('skill')
  expect(sent.of('verifier')[0]?.system).not.toContain('ledger')
})
