import type { ReviewedSkill, SkillsReview } from '@shared/packages'
import { SKILL_FILE } from '@shared/skills'
import { counted } from '@shared/words'
import { type ReactNode, useState } from 'react'
import { Changes, isSameAsInstalled } from '../processes/install/replaced'
import { type ReviewControls, ReviewFrame } from '../processes/install/review'
import { Files, MAX_UNFOLDED, RiskAndNotes } from '../processes/install/review-body'
import { OriginFacts } from '../processes/parts/origin'
import { Code } from '../processes/parts/tools'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { Revealed, RevealedPath } from '../ui/revealed'
import './skills.css'

interface SkillsReviewProps extends ReviewControls {
  review: SkillsReview
  onAccept(skills: string[]): void
}

export function ReviewOfSkills({ review, onAccept, ...controls }: SkillsReviewProps): ReactNode {
  const { id, origin, skills } = review
  const names = skills.map(({ name }) => name)
  const [chosen, setChosen] = useState(names)
  const taken = skills.filter(({ name }) => chosen.includes(name))
  const isAll = taken.length === skills.length
  const isOne = skills.length === 1
  const toggle = (name: string): void =>
    setChosen(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name])

  return (
    <ReviewFrame
      {...controls}
      id={id}
      hasCode={taken.some(({ files }) => files.some(({ is_code }) => is_code))}
      isSame={isOne && skills.every(isSameAsInstalled)}
      verb={
        isOne
          ? skills[0]?.replaces?.origin
            ? 'Update'
            : 'Install'
          : `Install ${counted(taken.length, 'skill')}`
      }
      onAccept={taken.length > 0 ? () => onAccept(chosen) : undefined}
    >
      <div className="stack">
        <dl className="facts">
          <OriginFacts origin={origin} />
        </dl>
        <RiskAndNotes review={review} />
        {!isOne && (
          <div className="row">
            <p className="grow soft">Tick the skills to install. Unfold a file to read it.</p>
            <Button look="quiet" disabled={controls.installing} onClick={() => setChosen(isAll ? [] : names)}>
              {isAll ? 'Choose none' : 'Choose all'}
            </Button>
          </div>
        )}
        <ul className="boxed-list" aria-label="Skills">
          {skills.map((skill) => (
            <li key={skill.name} className="skill stack" aria-label={skill.name}>
              <label className="row">
                {!isOne && (
                  <input
                    type="checkbox"
                    checked={chosen.includes(skill.name)}
                    disabled={controls.installing}
                    onChange={() => toggle(skill.name)}
                  />
                )}
                <h2>{skill.name}</h2>
              </label>
              <Contents skill={skill} open={isOne} />
            </li>
          ))}
        </ul>
      </div>
    </ReviewFrame>
  )
}

function Contents({ skill, open }: { skill: ReviewedSkill; open: boolean }): ReactNode {
  const { name, description, text, files, warnings, replaces, changes } = skill
  const scripts = files.filter(({ is_code }) => is_code)
  const others = files.filter(({ is_code }) => !is_code)
  return (
    <>
      <p className="soft verbatim" dir="auto">
        <Revealed text={description} />
      </p>
      {warnings.map((warning) => (
        <p key={warning} className="hint">
          {warning}
        </p>
      ))}
      {replaces && (
        <Callout tone="info">
          <Changes name={name} whose={replaces.origin ? 'the installed' : 'your'} changes={changes} />
        </Callout>
      )}
      <Code summary={SKILL_FILE} path={SKILL_FILE} text={text} open={open} />
      {scripts.map(({ path, text }) => (
        <Code
          key={path}
          summary={
            <>
              <span className="verbatim">
                <RevealedPath path={path} />
              </span>
              <span className="badge warn">Script</span>
            </>
          }
          path={path}
          text={text}
          open={open && scripts.length <= MAX_UNFOLDED}
        />
      ))}
      {others.length > 0 && <Files files={others} noun="more file" />}
    </>
  )
}
