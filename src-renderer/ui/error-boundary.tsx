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
}

export class ErrorBoundary extends Component<Props, State> {
  override state: State = { error: null }

  static getDerivedStateFromError(error: unknown): State {
    return { error: messageOf(error) }
  }

  override componentDidUpdate(before: Props, { error }: State): void {
    if (error !== null && before.subject !== this.props.subject) this.setState({ error: null })
  }

  override render(): ReactNode {
    return this.state.error === null ? this.props.children : this.props.fallback(this.state.error)
  }
}
