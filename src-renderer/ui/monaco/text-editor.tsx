import * as monaco from 'monaco-editor/editor.js'
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
} from 'react'
import { onEachEdit } from './on-edit'
import { LOOK, THEME } from './setup'
import './monaco.css'

export interface LineMark {
  line: number
  severity: 'error' | 'warning'
  message: string
}

export interface TextEditorHandle {
  goToLine(line: number): void
  /** As one step, which the user can undo. */
  replaceText(text: string): void
}

export interface TextEditorProps {
  label: string
  language: string
  /** The editor starts with this text, and keeps the user's edits by itself. */
  initialText: string
  marks: LineMark[]
  onEdit(text: string): void
  /** Tab indents, so Escape is the keyboard's way out. */
  onLeave(): void
  ref?: Ref<TextEditorHandle>
}

/** Fills its parent. */
export function TextEditor({
  label,
  language,
  initialText,
  marks,
  onEdit,
  onLeave,
  ref,
}: TextEditorProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null)
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor | null>(null)
  const edited = useEffectEvent(onEdit)
  const left = useEffectEvent(onLeave)
  const create = useEffectEvent((element: HTMLElement) =>
    monaco.editor.create(element, {
      ...LOOK,
      ...{ language, value: initialText, theme: THEME, ariaLabel: `${label}. Escape leaves the editor.` },
      ...{ tabSize: 2, detectIndentation: false, automaticLayout: true, wrappingIndent: 'indent' },
    }),
  )

  useEffect(() => {
    if (!frame.current) return
    const created = create(frame.current)
    onEachEdit(created, () => edited(created.getValue()))
    keepCursorInSight(created)
    created.addAction({
      id: 'leave',
      label: 'Leave the editor',
      keybindings: [monaco.KeyCode.Escape],
      keybindingContext: '!findWidgetVisible && !editorHasSelection && !editorHasMultipleSelections',
      run: () => left(),
    })
    created.focus()
    setEditor(created)
    return () => created.dispose()
  }, [])

  useEffect(() => {
    const model = editor?.getModel()
    if (model)
      monaco.editor.setModelMarkers(
        model,
        'loom',
        marks.map((mark) => markerOf(mark, model)),
      )
  }, [editor, marks])

  useImperativeHandle(
    ref,
    () => ({
      goToLine(line) {
        const model = editor?.getModel()
        if (!editor || !model) return
        const start = monaco.Range.getStartPosition(textOnLine(line, model))
        editor.setPosition(start)
        editor.revealPositionInCenterIfOutsideViewport(start)
        editor.focus()
      },
      replaceText(text) {
        const range = editor?.getModel()?.getFullModelRange()
        if (!editor || !range) return
        editor.pushUndoStop()
        editor.executeEdits(null, [{ range, text }], [new monaco.Selection(1, 1, 1, 1)])
        editor.pushUndoStop()
      },
    }),
    [editor],
  )

  return <div ref={frame} className="text-editor" />
}

/** What appears around the editor as the user types, such as a list of errors, must not cover their line. */
function keepCursorInSight(editor: monaco.editor.IStandaloneCodeEditor): void {
  let { height: before } = editor.getLayoutInfo()
  editor.onDidLayoutChange(({ height }) => {
    const cursor = editor.getPosition()
    if (height < before && cursor && editor.hasTextFocus())
      editor.revealPosition(cursor, monaco.editor.ScrollType.Immediate)
    before = height
  })
}

function markerOf(
  { line, severity, message }: LineMark,
  model: monaco.editor.ITextModel,
): monaco.editor.IMarkerData {
  const { Error, Warning } = monaco.MarkerSeverity
  return { ...textOnLine(line, model), message, severity: severity === 'error' ? Error : Warning }
}

function textOnLine(line: number, model: monaco.editor.ITextModel): monaco.IRange {
  const number = Math.max(1, Math.min(line, model.getLineCount()))
  return {
    startLineNumber: number,
    startColumn: model.getLineFirstNonWhitespaceColumn(number) || 1,
    endLineNumber: number,
    endColumn: model.getLineMaxColumn(number),
  }
}
