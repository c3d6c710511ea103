import type { ParserPlugin } from '@babel/parser'
import { type Fault, faultAt } from './fault'

/** The grammars lack some syntax and let many errors pass, so Babel judges. */
export async function scriptFault(grammar: string, path: string, text: string): Promise<Fault | undefined> {
  const { parse } = await import('@babel/parser')
  // Only the older kind may stand before a parameter, and only the newer after `export`.
  const decorators = /\bexport (default )?@/.test(text) ? 'decorators' : 'decorators-legacy'
  const plugins: ParserPlugin[] = [decorators, 'decoratorAutoAccessors', 'deferredImportEvaluation']
  plugins.push('deprecatedImportAssert', 'exportDefaultFrom', 'sourcePhaseImports')
  if (grammar !== 'typescript') plugins.push('jsx')
  if (grammar !== 'javascript') plugins.push(['typescript', { dts: /\.d\.(\w+\.)?[cm]?ts$/i.test(path) }])
  else if (/@(no)?flow\b/.test(text)) plugins.push('flow')
  try {
    parse(text, {
      plugins,
      sourceType: 'unambiguous',
      allowAwaitOutsideFunction: true,
      allowImportExportEverywhere: true,
      allowReturnOutsideFunction: true,
      allowUndeclaredExports: true,
      attachComment: false,
    })
    return undefined
  } catch (error) {
    if (!(error instanceof SyntaxError && 'pos' in error)) throw error
    const message = 'missingPlugin' in error ? 'Syntax of another language' : error.message
    return faultAt(text, Number(error.pos), message.replace(/\.? \(\d+:\d+\)$/, ''))
  }
}
