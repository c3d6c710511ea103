import type { SyntaxNode } from 'unbash'
import { touchesOf } from './files'
import { addPart, type Frame, isNear, type Survey } from './survey'
import { childrenOf } from './syntax'
import type { Expansion } from './words'

/** What stands between `[[` and `]]`. */
export async function inspectCondition(
  survey: Survey,
  node: SyntaxNode,
  expansion: Expansion,
  frame: Frame,
): Promise<void> {
  if (node.type === 'TestUnary' && !/^-[vRnzo]$/.test(node.operator)) {
    const touches = await touchesOf(
      survey,
      expansion.world.cwd,
      [await expansion.text(node.operand)],
      'lists',
    )
    const near = touches.every(({ path }) => isNear(survey.policy, path))
    addPart(survey, frame, {
      text: `[[ ${node.operator} ${node.operand.text} ]]`,
      need: near ? 'nothing' : 'run',
      touches,
    })
  } else if (node.type === 'TestUnary' || node.type === 'TestBinary') {
    const text = await expansion.inside(node)
    // These take their words as arithmetic.
    if (/^-(v|R|eq|ne|[lg][te])$/.test(node.operator) && !/^\d*$/.test(text))
      addPart(survey, frame, { text: `[[ … ${node.operator} … ]]` })
  } else {
    for (const child of childrenOf(node)) await inspectCondition(survey, child, expansion, frame)
  }
}
