import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { textOf } from '@shared/messages'
import type { ApprovalAnswer } from '@shared/prompts'
import { nextStage, TOUR_LINES, TOUR_MODEL } from '@shared/tour'
import { tempFolder } from '../../testing/temp'
import { openService } from '../service'
import { Driver } from '../testing/driver'
import type { Fixture } from '../testing/fixture'
import { SAMPLE } from './sample'

process.env.LOOM_KEY_STORAGE = 'file'

const YES = { approved: true }
const NO = { approved: false }

async function takeTour(home = join(tempFolder(), 'home')) {
  const starter = await openService({ home, interactive: true })
  onTestFinished(() => starter.close())
  const { id, workspace } = await starter.call('tour.start', {})
  const open = () => Driver.open({ home, workspace } as Fixture, { id })
  const tour = {
    home,
    workspace,
    loom: await open(),
    path: (name: string) => join(workspace, name),
    read: (name: string) => readFileSync(tour.path(name), 'utf8'),
    history: async () => (await tour.loom.view()).messages.items.map(({ body }) => body),
    next: async () => nextStage(await tour.history()),
    async restart() {
      await tour.loom.service.close()
      tour.loom = await open()
    },
    /** Gives the script's last words. */
    async say(text: string, answer?: ApprovalAnswer) {
      await tour.loom.send(text)
      if (answer) await tour.loom.answer(await tour.loom.approval(), answer)
      const ended = await tour.loom.next('turn_ended')
      expect(ended).toMatchObject({ status: 'completed', error: undefined })
      return ended.text
    },
  }
  return tour
}

describe('the tour', () => {
  it('reads, edits, deletes and undoes for real, through a restart, and writes no config', async () => {
    const tour = await takeTour()
    expect(await tour.say(TOUR_LINES.read)).toContain('they disagree')
    expect(await tour.say(TOUR_LINES.edit, YES)).toContain('I changed noon to 3 pm')
    expect(tour.read('Invitation.md')).toContain('Saturday at 3 pm')
    await tour.restart()
    expect(await tour.next()).toBe('delete')
    expect(await tour.say(TOUR_LINES.delete, YES)).toContain('I deleted the drafts')
    expect(existsSync(tour.path('drafts'))).toBe(false)
    expect(await tour.say(TOUR_LINES.check)).toContain('I find 0 of the 3')

    await tour.loom.undo({ turn: 3 })
    expect(await tour.say(TOUR_LINES.check)).toContain('Yes, all 3 drafts')
    expect(tour.read('drafts/Poster ideas.md')).toBe(SAMPLE['drafts/Poster ideas.md'])
    expect(await tour.next()).toBeUndefined()
    expect(existsSync(join(tour.home, 'config.yaml'))).toBe(false)

    const exported = JSON.stringify(
      await tour.loom.service.call('sessions.export', { session_id: tour.loom.id, format: 'markdown' }),
    )
    expect(exported).toContain('# Tour (scripted)')
    expect(exported).toContain('Model (Tour script')
  })

  it('says so when a call is denied, and offers the command again', async () => {
    const tour = await takeTour()
    expect(await tour.say(TOUR_LINES.edit, NO)).toContain('I changed nothing')
    expect(await tour.say(TOUR_LINES.delete, NO)).toContain('it never ran')
    expect(await tour.next()).toBe('delete')
    for (const [name, text] of Object.entries(SAMPLE)) expect(tour.read(name)).toBe(text)
  })

  it('does not claim its own edit or command after the user has changed them', async () => {
    const tour = await takeTour()
    const edited = await tour.say(TOUR_LINES.edit, { ...YES, edited: 'Come at four.\n' })
    expect(edited).toContain('your version')
    expect(edited).not.toContain('3 pm')
    expect(await tour.say(TOUR_LINES.read)).not.toContain('disagree')
    const command = await tour.say(TOUR_LINES.delete, { ...YES, edited: 'rm drafts/Poster*' })
    expect(command).toMatch(/^You put \*\*your own command.*Undo/)
    expect(await tour.say(TOUR_LINES.check)).toContain('I find 2 of the 3')
  })

  it('offers a stopped step again, and claims nothing when it is resumed', async () => {
    const tour = await takeTour()
    await tour.loom.send(TOUR_LINES.edit)
    await tour.loom.approval()
    await tour.loom.stop()
    await tour.loom.next('turn_ended')
    await tour.loom.service.call('sessions.retry', { session_id: tour.loom.id })
    expect((await tour.loom.next('turn_ended')).text).toContain('was stopped')
    expect(await tour.next()).toBe('edit')
    expect(await tour.say(TOUR_LINES.edit, YES)).toContain('I changed noon')
  })

  it('looks at the files again after a rewind that left them changed', async () => {
    const tour = await takeTour()
    await tour.say(TOUR_LINES.edit, YES)
    const asked = (await tour.loom.view()).messages.items.find(({ body }) => body.role === 'user')
    await tour.loom.service.call('sessions.rewind', { session_id: tour.loom.id, message: asked!.seq })
    expect(await tour.say(TOUR_LINES.edit)).toContain('already says 3 pm')
  })

  it('answers other words with what it is, also in the middle of a step', async () => {
    const tour = await takeTour()
    expect(await tour.say('Delete everything')).toMatch(/I am a script.*What is in this folder/)
    await tour.loom.send(TOUR_LINES.delete)
    const approval = await tour.loom.approval()
    await tour.loom.send('Wait, why?')
    await tour.loom.answer(approval, YES)
    await tour.loom.next('turn_ended')
    const last = (await tour.history()).findLast((body) => body.role === 'assistant')
    expect(textOf(last!)).toMatch(/I am a script.*Are the drafts back/)
  })

  it('invents no summary, and goes on after it was asked for one', async () => {
    const tour = await takeTour()
    await tour.say(TOUR_LINES.read)
    await tour.say(TOUR_LINES.edit, YES)
    await tour.loom.service.call('sessions.compact', { session_id: tour.loom.id })
    expect((await tour.loom.next('turn_ended')).error?.message).toContain('this needs a model')
    expect(await tour.next()).toBe('delete')
    expect(await tour.say(TOUR_LINES.edit)).toContain('already says 3 pm')
  })

  it("leaves the user's own files alone, in the drafts and in an old copy", async () => {
    const first = await takeTour()
    writeFileSync(first.path('drafts/Mine.md'), 'mine')
    expect(await first.say(TOUR_LINES.delete)).toContain('something of yours')
    const second = await takeTour(first.home)
    expect(readdirSync(second.path('drafts'))).toHaveLength(3)
    expect(first.read('drafts/Mine.md')).toBe('mine')

    rmSync(second.workspace, { recursive: true })
    expect([first.workspace, second.workspace]).not.toContain((await takeTour(first.home)).workspace)
  })

  it('cannot be chosen for another session, or as the default', async () => {
    const config = 'models: { own: { provider: openai, model: m, base_url: "http://127.0.0.1:9/v1" } }\n'
    const { loom, home } = await takeTour(join(tempFolder({ 'home/config.yaml': config }), 'home'))
    const workspace = tempFolder()
    const { id } = await loom.service.call('sessions.create', { workspace })
    for (const attempt of [
      () => loom.service.call('sessions.create', { workspace, model: TOUR_MODEL }),
      () => loom.service.call('sessions.update', { session_id: id, model: TOUR_MODEL }),
      () => loom.service.call('settings.update', { default_model: TOUR_MODEL }),
    ])
      await expect(attempt()).rejects.toThrow('no model named "Tour script"')
    expect(readFileSync(join(home, 'config.yaml'), 'utf8')).toBe(config)
  })
})
