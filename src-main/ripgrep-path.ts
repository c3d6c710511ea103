export async function ripgrepPath(): Promise<string> {
  return (await import('@vscode/ripgrep')).rgPath
}
