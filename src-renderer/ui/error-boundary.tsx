import { Component, type ReactNode } from 'react'
import { messageOf } from '@shared/words'

interface Props {
  fallback(error: string): ReactNode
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

  override render(): ReactNode {
    return this.state.error === null ? this.props.children : this.props.fallback(this.state.error)
  }
}
