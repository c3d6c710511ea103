import { Component, type ReactNode } from 'react'
import { messageOf } from '@shared/words'

interface Props {
  fallback(error: string): ReactNode
  /** When it changes, the children get another try. Unlike a key, it does not remount those that work. */
  subject?: unknown
  children: ReactNode
}

interface State {
  error: string | null
  subject?: unknown
}

export class ErrorBoundary extends Component<Props, State> {
  override state: State = { error: null }

  static getDerivedStateFromError(error: unknown): State {
    return { error: messageOf(error) }
  }

  static getDerivedStateFromProps({ subject }: Props, state: State): State {
    return subject === state.subject ? state : { error: null, subject }
  }

  override render(): ReactNode {
    return this.state.error === null ? this.props.children : this.props.fallback(this.state.error)
  }
}
