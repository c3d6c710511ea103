import { Brain } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { Spinner } from '../ui/feedback'
import { Markdown, StreamingMarkdown } from '../ui/markdown/markdown'
import { Card } from './card'

export const Thinking = memo(function Thinking(props: { text: string; streaming?: boolean }): ReactNode {
  const { text, streaming = false } = props
  return (
    <Card
      icon={Brain}
      title={streaming ? 'Thinking' : 'Thought'}
      state={streaming && <Spinner />}
      unfolded={streaming}
    >
      <div
        className="output soft-prose"
        data-tail={streaming}
        role="group"
        aria-label="The reasoning"
        tabIndex={0}
      >
        {streaming ? <StreamingMarkdown text={text} /> : <Markdown text={text} />}
      </div>
    </Card>
  )
})
